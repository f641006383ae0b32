@tool
extends RefCounted
# The add-on's project settings.

const GEOMETRY_BUDGET := "rendering/myriad/geometry_budget_mib"
const TEXTURE_BUDGET := "rendering/myriad/texture_budget_mib"
const STAND_IN_TRIANGLES := "rendering/myriad/stand_in_triangles"
const DEFAULTS: Dictionary[String, int] = {GEOMETRY_BUDGET: 288, TEXTURE_BUDGET: 256, STAND_IN_TRIANGLES: 65536}


static func read(setting: String) -> int:
	if not ProjectSettings.has_setting(setting):
		return DEFAULTS[setting]
	return maxi(ProjectSettings.get_setting_with_override(setting), 1)


static func show_in_editor() -> void:
	for setting in DEFAULTS:
		if not ProjectSettings.has_setting(setting):
			ProjectSettings.set_setting(setting, DEFAULTS[setting])
		ProjectSettings.set_initial_value(setting, DEFAULTS[setting])
		ProjectSettings.set_as_basic(setting, true)
		ProjectSettings.set_restart_if_changed(setting, true)
