@tool
@abstract
class_name Myriad
extends RefCounted
## What concerns all of Myriad's nodes: ray queries, debug modes and statistics.
##
## Everything here is static, and for the main thread.
## [codeblock]
## var hit := await Myriad.cast_ray(get_world_3d(), muzzle, target)
## if hit and hit.piece >= 0:
##     hit.node.set_piece_hidden(hit.piece, true)
## [/codeblock]

## What the views show of Myriad's nodes.
enum DebugMode {
	SHADED, ## The picture.
	TRIANGLES, ## A color for each triangle.
	CLUSTERS, ## A color for each cluster.
	MATERIALS, ## A color for each material.
	LEVEL_OF_DETAIL, ## Blue at full detail, and red at level 15.
	COARSEST_LEVEL, ## Each mesh's coarsest level, on the same scale.
	DISTANCE, ## Blue at 10 centimeters, and red at a kilometer.
	OVERDRAW, ## Blue where a pixel was drawn once, and red at 8 times.
	RASTERIZER, ## Green, blue and yellow for clusters that compute shaders drew, and red for the hardware's.
	RESIDENCY, ## Blue at full detail; else green if the next level is loaded, gray if not needed, and red if awaited.
	TEXTURE_LEVEL, ## The finest level that is loaded, from blue at 0 to red at 8.
	BASE_COLOR, ## After maps and paint, with no light, as are those that follow.
	NORMAL, ## In the world.
	ROUGHNESS, ## Black where it is smooth.
	METALLIC, ## White where it is metal.
	OCCLUSION, ## Of the material's map.
	EMISSIVE, ## The light that it gives off.
	CLEARCOAT, ## Its strength.
	SHEEN, ## Its color.
	TRANSMISSION, ## White where it is glass.
}

const _Rays := preload("internal/rays.gd")
const _Stage := preload("internal/stage.gd")

## For every viewport. In the editor, the 3D view's Myriad menu sets it.
static var debug_mode := DebugMode.SHADED:
	set(value):
		debug_mode = value
		_Stage.ask_for_frame()


## Returns why Myriad cannot draw here and what to do about that, or an empty string if it can.
static func get_obstacle() -> String:
	return _Stage.start()


## Returns [code]true[/code] if every view has all the detail that it wants and the budgets allow. Wait for this before
## you end a loading screen or save a picture. It is never so while something moves.
static func is_settled() -> bool:
	var stage := _Stage.current()
	return stage == null or stage.is_settled()


## Returns the figures that the debugger's monitors show: [code]instances[/code], [code]scene_triangles[/code],
## [code]drawn_triangles[/code], [code]drawn_clusters[/code], [code]achieved_pixel_error[/code],
## [code]resident_bytes[/code], [code]resident_texture_bytes[/code], [code]pages_loaded[/code] and
## [code]load_failures[/code]. It is empty while Myriad draws no node.
static func get_stats() -> Dictionary:
	var stage := _Stage.current()
	return stage.get_stats() if stage else {}


## Finds the first of Myriad's nodes on a segment, on screen or not, as it is posed, bent or broken. The answer comes
## some frames later, so call this with [code]await[/code]. It is empty for a miss, and otherwise has:[br]
## [code]node[/code]: the [MyriadGeometry3D].[br]
## [code]instance[/code]: which of a [MyriadMultiInstance3D]'s, or 0.[br]
## [code]position[/code] and [code]normal[/code]: in the world.[br]
## [code]material[/code]: the name of the one that shows.[br]
## [code]bone[/code]: the one of the node's [Skeleton3D] that moves the spot most, or -1.[br]
## [code]piece[/code]: the one that was hit, or -1.[br]
## A ray that is not [param precise] hits whatever detail is loaded, down to 2 cm, and never waits for more.
static func cast_ray(world: World3D, from: Vector3, to: Vector3, layers := 0xFFFFF, exclude: MyriadGeometry3D = null,
		precise := true) -> Dictionary:
	var hits := await cast_rays(world, [from], [to], layers, exclude, precise)
	return hits[0]


## As [method cast_ray], for up to a million rays at once. Returns an answer for each.
static func cast_rays(world: World3D, from: PackedVector3Array, to: PackedVector3Array, layers := 0xFFFFF,
		exclude: MyriadGeometry3D = null, precise := true) -> Array[Dictionary]:
	var rays := _Rays.new(world, from, to, layers, exclude)
	return await rays.cast(precise)


## Strikes the plants around a point once. The [param force], in newtons, fades to nothing at the [param radius].
static func blast_plants(center: Vector3, radius: float, force: float) -> void:
	var stage := _Stage.current()
	if stage and stage.can_draw():
		stage.plants.blast(center, radius, force)
