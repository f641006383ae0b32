@tool
extends RefCounted
# An asset's images as Godot's textures. Each is read when it is first asked for.

const FULL_SIDE := 16384

var error := ""

var _asset: int
var _textures: Dictionary[Vector2i, ImageTexture] = {} # By image, and the longest side allowed.


func _init(asset: int) -> void:
	_asset = asset


func get_texture(index: int, max_side: int) -> ImageTexture:
	var key := Vector2i(index, max_side)
	if key not in _textures:
		var read: Variant = MyriadServer.read_image(_asset, index)
		if read is String:
			error = read
			return null
		var image := Image.create_from_data(read.width, read.height, false, Image.FORMAT_RGBA8, read.texels)
		while maxi(image.get_width(), image.get_height()) > max_side:
			image.shrink_x2()
		image.generate_mipmaps()
		_textures[key] = ImageTexture.create_from_image(image)
	return _textures[key]
