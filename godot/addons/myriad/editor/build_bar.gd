@tool
extends HBoxContainer
# Shows the running build in the editor's title bar.

const Builds := preload("builds.gd")
const WIDTH := 120

var _builds: Builds
var _title := Label.new()
var _bar := ProgressBar.new()


func _init(builds: Builds) -> void:
	name = "MyriadBuilds"
	visible = false
	_builds = builds
	builds.changed.connect(_update)
	_title.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_bar.max_value = 1.0
	_bar.custom_minimum_size.x = WIDTH * EditorInterface.get_editor_scale()
	_bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	var cancel := Button.new()
	cancel.text = "Cancel"
	cancel.flat = true
	cancel.pressed.connect(builds.cancel_first)
	for control: Control in [_title, _bar, cancel]:
		add_child(control)


func _update() -> void:
	visible = not _builds.queue.is_empty()
	if not visible:
		return
	var build := _builds.queue[0]
	var waiting := _builds.queue.size() - 1
	_title.text = "Building %s%s" % [build.source.get_file(), " (%d more)" % waiting if waiting else ""]
	_bar.indeterminate = build.progress == 0.0 # It is still reading the model.
	_bar.value = build.progress
