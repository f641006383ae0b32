@tool
extends RefCounted
# Changes to the edited scene that can be undone.


static func add_node(action: String, parent: Node, node: Node) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, root)
	history.add_do_method(parent, &"add_child", node, true)
	history.add_do_method(node, &"set_owner", root)
	for below in _list_below(node):
		history.add_do_method(below, &"set_owner", root)
	history.add_do_reference(node)
	history.add_undo_method(parent, &"remove_child", node)
	history.commit_action()


# Node.find_children would also give the internal ones.
static func _list_below(node: Node) -> Array[Node]:
	var all := node.get_children()
	for child in node.get_children():
		all.append_array(_list_below(child))
	return all
