@tool
extends RefCounted
# Myriad's statistics among the debugger's monitors, for as long as this lasts.

const TITLES: Dictionary[String, StringName] = {
	"instances": &"Myriad/Instances",
	"scene_triangles": &"Myriad/Triangles in the Scene",
	"drawn_triangles": &"Myriad/Triangles Drawn",
	"drawn_clusters": &"Myriad/Clusters Drawn",
	"achieved_pixel_error": &"Myriad/Error in Pixels",
	"resident_bytes": &"Myriad/Geometry Resident",
	"resident_texture_bytes": &"Myriad/Textures Resident",
	"pages_loaded": &"Myriad/Pages Loaded",
	"load_failures": &"Myriad/Load Failures",
}


func _init() -> void:
	for figure in TITLES:
		var type := Performance.MONITOR_TYPE_MEMORY if figure.ends_with("_bytes") else Performance.MONITOR_TYPE_QUANTITY
		Performance.add_custom_monitor(TITLES[figure], _read, [figure], type)


func _read(figure: String) -> float:
	return Myriad.get_stats().get(figure, 0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for figure in TITLES:
			Performance.remove_custom_monitor(TITLES[figure])
