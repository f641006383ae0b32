@tool
extends RefCounted
# The add-on's project settings.

const GEOMETRY_BUDGET := "rendering/myriad/budget_mib"
const TEXTURE_BUDGET := "rendering/myriad/texture_budget_mib"
const MAX_INSTANCES := "rendering/myriad/max_instances"
const STAND_IN_TRIANGLES := "rendering/myriad/stand_in_triangles"
# The default, the least, and the end of the slider.
const RANGES: Dictionary[String, Vector3i] = {
	GEOMETRY_BUDGET: Vector3i(286, 8, 4096),
	TEXTURE_BUDGET: Vector3i(256, 1, 4096),
	MAX_INSTANCES: Vector3i(0, 0, 1 << 22),
	STAND_IN_TRIANGLES: Vector3i(65536, 1, 1 << 20),
}


static func read(setting: String) -> int:
	if not ProjectSettings.has_setting(setting):
		return RANGES[setting].x
	return maxi(ProjectSettings.get_setting_with_override(setting), RANGES[setting].y)


static func show_in_editor() -> void:
	for setting in RANGES:
		var values := RANGES[setting]
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, values.x)
		ProjectSettings.set_initial_value(setting, values.x)
		ProjectSettings.set_as_basic(setting, true)
		ProjectSettings.set_restart_if_changed(setting, true)
		ProjectSettings.add_property_info({
			"name": setting,
			"type": TYPE_INT,
			"hint": PROPERTY_HINT_RANGE,
			"hint_string": "%d,%d,1,or_greater" % [values.y, values.z],
		})
