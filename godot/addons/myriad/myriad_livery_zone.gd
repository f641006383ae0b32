@tool
class_name MyriadLiveryZone
extends MyriadLiveryLayer
## A part of a model's surface, and its paint, in a [MyriadLivery].
##
## It replaces the color, the metalness and the roughness. The material's other maps still show.

## What lies over the zone's color.
enum Pattern {
	NONE, ## Nothing.
	CAMOUFLAGE, ## Blotches of the pattern's colors.
	DIGITAL, ## The same, in blocks.
	STRIPES, ## Bands of the zone's color and each of the pattern's in turn.
	CHECKS, ## Of the zone's color and the pattern's first.
	TEXTURE, ## [member pattern_texture] or [member pattern_shape], repeated along each axis.
}

## A channel of [member MyriadLivery.mask].
enum Channel {
	NONE, ## The paint is everywhere.
	RED, ## The first channel.
	GREEN, ## The second.
	BLUE, ## The third.
	ALPHA, ## The fourth.
}

## One of [member MyriadAsset.material_names]. If it is empty, the zone covers all but glass and what is blended.
@export var material := "":
	set(value):
		material = value
		emit_changed()

## The channel that says how much of the paint is where.
@export var mask_channel := Channel.NONE:
	set(value):
		mask_channel = value
		emit_changed()

## For [constant MyriadLiveryLayer.FLAKE].
@export_range(0.0001, 0.1, 0.0001, "or_greater", "suffix:m") var flake_size := 0.004:
	set(value):
		flake_size = value
		emit_changed()

## About the share that has chipped off, down to bare metal.
@export_range(0.0, 1.0, 0.01) var wear := 0.0:
	set(value):
		wear = value
		emit_changed()

## Of a chip.
@export_range(0.001, 10.0, 0.001, "or_greater", "suffix:m") var wear_size := 0.1:
	set(value):
		wear_size = value
		emit_changed()

## Varies the blotches and the chips.
@export_range(0, 1000, 1, "or_greater") var variation := 0:
	set(value):
		variation = value
		emit_changed()

## What lies over the zone's color.
@export var pattern := Pattern.NONE:
	set(value):
		pattern = value
		emit_changed()

@export_group("Pattern", "pattern_")

## One to three, besides the zone's own.
@export var pattern_colors: PackedColorArray = [Color.BLACK]:
	set(value):
		pattern_colors = value
		emit_changed()

## Of a blotch, a band, a check or the texture.
@export_range(0.001, 10.0, 0.001, "or_greater", "suffix:m") var pattern_size := 1.0:
	set(value):
		pattern_size = value
		emit_changed()

## Across the stripes.
@export var pattern_direction := Vector3.UP:
	set(value):
		pattern_direction = value
		emit_changed()

## For [constant TEXTURE].
@export var pattern_texture: Texture2D:
	set(value):
		pattern_texture = value
		emit_changed()

## One of [constant MyriadLivery.SHAPES] or a number, for [constant TEXTURE] with no [member pattern_texture].
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, MyriadLivery.SHAPES) var pattern_shape := "star":
	set(value):
		pattern_shape = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	if property.name == "color":
		property.hint = PROPERTY_HINT_COLOR_NO_ALPHA
