@tool
extends EditorPlugin

const Picking := preload("picking.gd")
const Settings := preload("settings.gd")

var _picking := Picking.new()


func _enter_tree() -> void:
	Settings.show_in_editor()
	add_node_3d_gizmo_plugin(_picking)


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_picking)
