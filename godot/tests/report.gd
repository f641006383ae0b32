@tool
extends RefCounted

# Of the pixels that a change alters in Godot's picture, the share that may then differ in Myriad's.
const MAX_SHARE := 0.25

var _failures := 0


func expect(holds: bool, what: String) -> void:
	print("ok    " if holds else "FAIL  ", what)
	_failures += int(not holds)


func expect_alike(title: String, wrong: int, changed: int) -> void:
	expect(wrong < changed * MAX_SHARE, "%s: %d pixels differ, of %d that changed" % [title, wrong, changed])


func finish(tree: SceneTree) -> void:
	print("%d checks failed" % _failures)
	tree.quit(1 if _failures else 0)
