@tool
extends EditorPlugin
# All that the add-on adds to the editor.

const BuildBar := preload("build_bar.gd")
const Builds := preload("builds.gd")
const DropTarget := preload("drop_target.gd")
const Exporter := preload("exporter.gd")
const Gizmos := preload("gizmos.gd")
const Importer := preload("importer.gd")
const Menu := preload("menu.gd")
const Settings := preload("../internal/settings.gd")
const Stage := preload("../internal/stage.gd")
const VIEWPORT_COUNT := 4

var _importer: Importer
var _exporter: Exporter
var _gizmos: Gizmos
var _nodes: Array[Node] = []


func _enter_tree() -> void:
	Settings.show_in_editor()
	var builds := Builds.new()
	_importer = Importer.new(builds)
	_exporter = Exporter.new(builds)
	_gizmos = Gizmos.new()
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	add_node_3d_gizmo_plugin(_gizmos)

	_nodes = [BuildBar.new(builds), Menu.new(), builds]
	add_control_to_container(CONTAINER_TOOLBAR, _nodes[0])
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _nodes[1])
	add_child(builds)
	for i in VIEWPORT_COUNT:
		_nodes.append(DropTarget.new(EditorInterface.get_editor_viewport_3d(i)))
	EditorInterface.get_selection().selection_changed.connect(_watch_cameras)


func _exit_tree() -> void:
	EditorInterface.get_selection().selection_changed.disconnect(_watch_cameras)
	remove_control_from_container(CONTAINER_TOOLBAR, _nodes[0])
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _nodes[1])
	for node in _nodes:
		node.queue_free()
	remove_node_3d_gizmo_plugin(_gizmos)
	remove_export_plugin(_exporter)
	remove_import_plugin(_importer)


# The editor previews a camera that is selected, and tells no one which viewport shows it.
func _watch_cameras() -> void:
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is Camera3D and Stage.current():
			Stage.current().onlookers.add(node)
			Stage.ask_for_frame()
