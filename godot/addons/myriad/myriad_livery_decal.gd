@tool
class_name MyriadLiveryDecal
extends MyriadLiveryLayer
## An image in a [MyriadLivery], which is projected onto whatever faces it within a box.
##
## Unlike a [Decal], it lies on the model at rest, and so moves with the skin.

## The image. With neither this nor a [member shape], it is a plain rectangle.
@export var texture: Texture2D:
	set(value):
		texture = value
		emit_changed()

## One of [constant MyriadLivery.SHAPES], or a number of up to four digits. It is white.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, MyriadLivery.SHAPES) var shape := "":
	set(value):
		shape = value
		emit_changed()

## Of the box's center.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var position := Vector3.ZERO:
	set(value):
		position = value
		emit_changed()

## Out of the surface.
@export var normal := Vector3.BACK:
	set(value):
		normal = value
		emit_changed()

## The top of the image. At zero it is +Y, or -Z if that is along the normal.
@export var up := Vector3.ZERO:
	set(value):
		up = value
		emit_changed()

## The image's width and height.
@export_custom(PROPERTY_HINT_LINK, "suffix:m") var size := Vector2.ONE:
	set(value):
		size = value
		emit_changed()

## Of the box, along the normal.
@export_range(0.001, 10.0, 0.001, "or_greater", "suffix:m") var depth := 1.0:
	set(value):
		depth = value
		emit_changed()

## It is on the other side of x = 0 too, as its mirror image.
@export var mirrored := false:
	set(value):
		mirrored = value
		emit_changed()
