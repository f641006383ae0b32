@tool
extends RefCounted
# One run of myriad_import. Until it succeeds, a note lies beside the imported file. By that the asset knows why it is
# empty, and the next start of the editor finds a build that was cut short.

const File := preload("../internal/file.gd")
const PROGRAM := "../bin/myriad_import"
const SCRATCH := "res://.godot/myriad"
const NEWLINE := 10

var source: String
var target: String
var progress := 0.0

var _arguments: PackedStringArray
var _process := {} # As OS.execute_with_pipe gives it.
var _unread := PackedByteArray()
var _error := ""


# Returns null if the note is of a build that failed, or whose model is gone.
static func resume(note_path: String) -> RefCounted:
	var note := ConfigFile.new()
	if note.load(note_path) != OK or note.has_section_key("build", "error"):
		return null
	var model: String = note.get_value("build", "source", "")
	if not MyriadAssetLoader._loads_as_asset(model):
		return null
	return new(model, note_path.trim_suffix(File.BUILD_SUFFIX), note.get_value("build", "arguments", []))


func _init(model: String, imported: String, arguments: PackedStringArray) -> void:
	source = model
	target = imported
	_arguments = arguments
	_write_note()
	# An earlier build shows until this one ends.
	if not FileAccess.file_exists(target):
		FileAccess.open(target, FileAccess.WRITE)


# Starts it or lets it go on. Returns true once it has ended.
func poll() -> bool:
	if _process.is_empty() and not _start():
		_fail("%s could not be started. Unpack the add-on again" % PROGRAM.get_file())
		return true
	var has_ended := not OS.is_process_running(_process.pid)
	_read_output()
	if not has_ended:
		return false
	var status := OS.get_process_exit_code(_process.pid)
	if status == 0:
		_succeed()
	else:
		var complaint: String = _process.stderr.get_buffer(4096).get_string_from_utf8().strip_edges()
		_fail(_error if _error else "the build stopped, with status %d. It may lack memory. %s" % [status, complaint])
	return true


# The note stays, so the build is resumed.
func stop() -> void:
	if _process and OS.is_process_running(_process.pid):
		OS.kill(_process.pid)


func cancel() -> void:
	stop()
	_fail("its import was cancelled. Reimport it from the Import dock")


func _start() -> bool:
	var program := ProjectSettings.globalize_path(get_script().resource_path.get_base_dir().path_join(PROGRAM))
	# Not all that unpack a zip keep this.
	var permissions := FileAccess.get_unix_permissions(program)
	if not permissions & FileAccess.UNIX_EXECUTE_OWNER:
		FileAccess.set_unix_permissions(program, permissions | FileAccess.UNIX_EXECUTE_OWNER)
	DirAccess.make_dir_recursive_absolute(SCRATCH)
	for left_over in DirAccess.get_files_at(SCRATCH):
		DirAccess.remove_absolute(SCRATCH.path_join(left_over))
	var files := PackedStringArray([ProjectSettings.globalize_path(source), ProjectSettings.globalize_path(_output())])
	_process = OS.execute_with_pipe(program, files + _arguments, false)
	return not _process.is_empty()


func _output() -> String:
	return SCRATCH.path_join(target.get_file())


func _read_output() -> void:
	var pipe: FileAccess = _process.stdio
	var more := pipe.get_buffer(4096)
	while more:
		_unread.append_array(more)
		more = pipe.get_buffer(4096)
	var end := _unread.rfind(NEWLINE) + 1
	for line in _unread.slice(0, end).get_string_from_utf8().split("\n", false):
		var kind := line.get_slice(" ", 0)
		var text := line.substr(kind.length() + 1).replace(ProjectSettings.globalize_path("res://"), "res://")
		match kind:
			"progress":
				progress = text.to_float()
			"warning":
				push_warning("Myriad: %s" % _name_source(text))
			"error":
				_error = text
	_unread = _unread.slice(end)


func _succeed() -> void:
	var failure := DirAccess.rename_absolute(_output(), target)
	if failure:
		_fail("%s could not be written: %s" % [target, error_string(failure)])
		return
	DirAccess.remove_absolute(target + File.BUILD_SUFFIX)
	_announce()


# An earlier build goes too, since it is no longer what the model and the options say.
func _fail(error: String) -> void:
	_error = _name_source(error)
	push_error("Myriad: %s" % _error)
	_write_note()
	DirAccess.remove_absolute(target)
	FileAccess.open(target, FileAccess.WRITE)
	_announce()


func _announce() -> void:
	# Godot has noted the hash of what lay there before, and would take the change for a reason to import again.
	var hashes := ConfigFile.new()
	var hashes_path := target.get_basename() + ".md5"
	if hashes.load(hashes_path) == OK:
		hashes.set_value("", "dest_md5", null)
		hashes.save(hashes_path)
	var asset := ResourceLoader.get_cached_ref(source) as MyriadAsset
	if asset:
		asset._reopen()
		asset.notify_property_list_changed()


func _write_note() -> void:
	var note := ConfigFile.new()
	note.set_value("build", "source", source)
	note.set_value("build", "arguments", _arguments)
	if _error:
		note.set_value("build", "error", _error)
	note.save(target + File.BUILD_SUFFIX)


func _name_source(message: String) -> String:
	return message if source in message else "%s: %s" % [source, message]
