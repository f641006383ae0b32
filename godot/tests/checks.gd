extends Node
# Runs every check of the topics. The arguments are "virtual" or "ordinary", for what the nodes should be showing; a
# folder for the pictures; and the topics to run, with commas between them, or nothing for all.

const Comparison := preload("comparison.gd")
const Report := preload("report.gd")


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var wanted := arguments[2].split(",", false) if arguments.size() > 2 else PackedStringArray()
	var report := Report.new()
	for file in ResourceLoader.list_directory("res://topics"):
		if wanted and file.get_basename() not in wanted:
			continue
		var topic: GDScript = load("res://topics/" + file)
		for method in topic.get_script_method_list():
			if method.name.begins_with("check_"):
				print("%s.%s, at %d s" % [file.get_basename(), method.name, Time.get_ticks_msec() / 1000.0])
				var comparison: Comparison = topic.new()
				add_child(comparison)
				await comparison.run(method.name, report, arguments[0] == "virtual", arguments[1])
				comparison.free()
	report.finish(get_tree())
