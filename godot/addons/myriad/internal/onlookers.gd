@tool
extends RefCounted
# What looks at a world and gets no picture from Myriad: reflection probes, SDFGI, and a scene's own cameras as the
# editor previews them. They see doubles: stand-ins in layers past Godot's 20, which are added to their cull masks.
# Each different mask gets such a layer, so that a double is seen by just those that would see its node.

const FIRST_LAYER := 20
const LAYER_COUNT := 4 # The editor uses the next ones.
const LAYERS := ((1 << LAYER_COUNT) - 1) << FIRST_LAYER

var _nodes: Array[Node3D] = []
var _masks: Array[int] = []
var _worlds: Dictionary[World3D, bool] = {}


func _init(tree: SceneTree) -> void:
	for probe: Node3D in tree.root.find_children("*", "ReflectionProbe", true, false):
		add(probe)
	tree.node_added.connect(_consider)


# A ReflectionProbe or a Camera3D, until it leaves the tree.
func add(node: Node3D) -> void:
	if node not in _nodes:
		_nodes.append(node)
		node.tree_exiting.connect(_remove.bind(node), CONNECT_ONE_SHOT)


func is_watched(world: World3D) -> bool:
	return world in _worlds


# From a node's layers, its double's.
func translate(layers: int) -> int:
	var translated := 0
	for i in _masks.size():
		if _masks[i] & layers:
			translated |= _layer_of(i)
	return translated


# `worlds` are those that have SDFGI. Returns whether the two methods above may now give other answers.
func update(worlds: Dictionary[World3D, bool]) -> bool:
	var masks: Array[int] = []
	for node in _nodes:
		var mask: int = node.get(&"cull_mask") & ~LAYERS
		if mask not in masks:
			masks.append(mask)
		worlds[node.get_world_3d()] = true
		_set_layers(node, _layer_of(masks.find(mask)))
	var has_changed := masks != _masks or worlds != _worlds
	_masks = masks
	_worlds = worlds
	return has_changed


# Leaves the masks as the user set them until the next update, so that a scene is saved without our layers.
func withdraw() -> void:
	for node in _nodes:
		_set_layers(node, 0)


static func _layer_of(index: int) -> int:
	return 1 << (FIRST_LAYER + mini(index, LAYER_COUNT - 1))


static func _set_layers(node: Node3D, layers: int) -> void:
	var mask: int = node.get(&"cull_mask")
	if mask & LAYERS != layers: # Setting it makes a probe draw again.
		node.set(&"cull_mask", mask & ~LAYERS | layers)


func _consider(node: Node) -> void:
	if node is ReflectionProbe:
		add(node)


func _remove(node: Node3D) -> void:
	_set_layers(node, 0)
	_nodes.erase(node)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for node in _nodes:
			node.set(&"cull_mask", node.get(&"cull_mask") & ~LAYERS)
