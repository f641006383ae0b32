@tool
extends RefCounted
# The Myriad nodes of one World3D.

var nodes: Dictionary[MyriadGeometry3D, int] = {} # With the layers that each was last seen to have.
# Multiplies the LOD bias of casters. Godot picks their detail by the viewport's threshold, and one that is lowered
# for the picture's sake would make shadows far dearer. This keeps their error between half a pixel and one.
var shadow_bias := 1.0

var _populations: Dictionary[int, int] = {} # Of each set of layers.


# The low half of an RID is its place in its owner's table. Myriad keeps 0 for what is in every world.
static func number_of(world: World3D) -> int:
	return (world.scenario.get_id() & 0xFFFFFFFF) + 1


# Also for one that it has, whose layers may have changed.
func add(node: MyriadGeometry3D) -> void:
	remove(node)
	nodes[node] = node.layers
	_populations[node.layers] = _populations.get(node.layers, 0) + 1


func remove(node: MyriadGeometry3D) -> void:
	if node not in nodes:
		return
	var layers := nodes[node]
	nodes.erase(node)
	_populations[layers] -= 1
	if _populations[layers] == 0:
		_populations.erase(layers)


# From the largest threshold of its viewports. Returns whether the bias changed. It is a power of two, so that is rare.
func fit_shadow_bias(pixel_error: float) -> bool:
	var before := shadow_bias
	shadow_bias = minf(2.0 ** ceilf(log(pixel_error) / log(2.0)), 1.0)
	return shadow_bias != before


# Those that any node is in.
func get_layers() -> int:
	var all := 0
	for layers in _populations:
		all |= layers
	return all
