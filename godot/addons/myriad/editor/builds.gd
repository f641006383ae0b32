@tool
extends Node
# The builds that the Import dock has asked for. They run one at a time, since each uses every core.

signal changed

const Build := preload("build.gd")
const File := preload("../internal/file.gd")
const IMPORTED := "res://.godot/imported"

var queue: Array[Build] = [] # The first is running.


func _ready() -> void:
	for file in DirAccess.get_files_at(IMPORTED) if DirAccess.dir_exists_absolute(IMPORTED) else PackedStringArray():
		var build := Build.resume(IMPORTED.path_join(file)) as Build if file.ends_with(File.BUILD_SUFFIX) else null
		if build:
			add(build)
	set_process(not queue.is_empty())


func _process(_delta: float) -> void:
	_advance()
	set_process(not queue.is_empty())


func _exit_tree() -> void:
	if queue:
		queue[0].stop()


func add(build: Build) -> void:
	for earlier: Build in queue.duplicate():
		if earlier.target == build.target:
			earlier.stop()
			queue.erase(earlier)
	queue.append(build)
	set_process(true)
	changed.emit()
	# With no window, the editor is about to quit or to export.
	if DisplayServer.get_name() == "headless":
		finish_all()


func cancel_first() -> void:
	if queue:
		queue.pop_front().cancel()
		changed.emit()


func finish_all() -> void:
	while queue:
		_advance()
		OS.delay_msec(10)


func _advance() -> void:
	if queue and queue[0].poll():
		queue.pop_front()
	changed.emit()
