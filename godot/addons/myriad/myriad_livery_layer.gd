@tool
@abstract
class_name MyriadLiveryLayer
extends Resource
## The paint of a [MyriadLiveryZone] or a [MyriadLiveryDecal].

## What the paint is like, besides its color. Godot lights one layer, so a lacquer shows as its roughness.
enum Finish {
	NONE, ## Plain paint. A decal then lies under whatever lacquer its zone has.
	GLOSS, ## A clear lacquer.
	MATT, ## A matt one.
	FLAKE, ## Flakes of metal, under gloss.
	PEARL, ## Half metal, under gloss. Its hue does not shift in Godot.
	BRUSHED, ## Bare metal. Its grain does not show in Godot.
	GLOW, ## It gives off light of its color.
}

## A decal's multiplies its image. A zone's has no alpha.
@export var color := Color.WHITE:
	set(value):
		color = value
		emit_changed()

## As [member BaseMaterial3D.metallic].
@export_range(0.0, 1.0, 0.01) var metallic := 0.0:
	set(value):
		metallic = value
		emit_changed()

## As [member BaseMaterial3D.roughness].
@export_range(0.0, 1.0, 0.01) var roughness := 0.5:
	set(value):
		roughness = value
		emit_changed()

## It may overrule [member metallic] and [member roughness].
@export var finish := Finish.NONE:
	set(value):
		finish = value
		emit_changed()

## For [constant GLOW]: how many times its color it gives off.
@export_range(0.01, 10000.0, 0.01, "exp") var glow := 2.0:
	set(value):
		glow = value
		emit_changed()


# For stand-ins, as the renderer's finishes.glsl gives it to a G-buffer.
func _get_finished_metallic() -> float:
	return maxf(metallic, {Finish.FLAKE: 0.85, Finish.PEARL: 0.45, Finish.BRUSHED: 1.0}.get(finish, 0.0))


# That of the lacquer, if there is one.
func _get_finished_roughness() -> float:
	return {Finish.GLOSS: 0.04, Finish.MATT: 0.6, Finish.FLAKE: 0.04, Finish.PEARL: 0.04}.get(finish, roughness)
