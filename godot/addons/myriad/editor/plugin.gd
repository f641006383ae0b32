@tool
extends EditorPlugin
# Starts the add-on's tools, or says why it cannot. It names no other script of the add-on, since without the library
# none of those compiles.


func _enter_tree() -> void:
	if ClassDB.class_exists(&"MyriadServer"):
		var tools: GDScript = load(get_script().resource_path.get_base_dir().path_join("tools.gd"))
		add_child(tools.new())
	else:
		push_error("Myriad: its library has not loaded, so its scripts give errors and its nodes show nothing. "
				+ "There is one only for Linux on x86-64, with single precision. If that is this Godot, unpack the "
				+ "add-on again and restart.")
