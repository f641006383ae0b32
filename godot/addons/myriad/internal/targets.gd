@tool
extends RefCounted
# A view of Myriad's renderer, with the images of Godot's that it draws to.

const FORMATS: Dictionary[String, RenderingDevice.DataFormat] = {
	"albedo": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"normal": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"material": RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM,
	"emissive": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"motion": RenderingDevice.DATA_FORMAT_R16G16_SFLOAT,
	"color": RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM,
	"depth": RenderingDevice.DATA_FORMAT_R32_SFLOAT,
}
const SURFACE: Array[String] = ["albedo", "normal", "material", "emissive", "depth"]
const MOVING_SURFACE: Array[String] = ["albedo", "normal", "material", "emissive", "depth", "motion"]
const PICTURE: Array[String] = ["color", "depth"]

var size: Vector2i
var names: Array[String]
var number := 0
var error := ""
var images: Dictionary[String, RID] = {} # The rendering device's.
var textures: Dictionary[String, RID] = {} # The rendering server's, for the same images.


func _init(pixels: Vector2i, wanted: Array[String]) -> void:
	size = pixels
	names = wanted
	var handles: Dictionary[String, Dictionary] = {}
	for target in names:
		handles[target] = _add_image(target)
		if handles[target].is_empty():
			error = "Godot could not make an image of %d by %d pixels" % [size.x, size.y]
			return
	var result: Variant = MyriadServer.add_view(size, handles)
	if result is String:
		error = result
	else:
		number = result


func _add_image(target: String) -> Dictionary:
	var device := RenderingServer.get_rendering_device()
	var format := RDTextureFormat.new()
	format.width = size.x
	format.height = size.y
	format.format = FORMATS[target]
	format.usage_bits = RenderingDevice.TEXTURE_USAGE_STORAGE_BIT | RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	var image := device.texture_create(format, RDTextureView.new())
	if not image.is_valid():
		return {}
	device.set_resource_name(image, "myriad " + target)
	images[target] = image
	textures[target] = RenderingServer.texture_rd_create(image)
	return {
		"image": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_TEXTURE, image, 0),
		"view": device.get_driver_resource(RenderingDevice.DRIVER_RESOURCE_TEXTURE_VIEW, image, 0),
	}


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	MyriadServer.remove_view(number)
	# Godot keeps them until its frames in flight are done, and those come after Myriad's.
	for target in images:
		RenderingServer.free_rid(textures[target])
		RenderingServer.get_rendering_device().free_rid(images[target])
