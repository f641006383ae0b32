#include "viewer/gui.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>
#include <imgui_internal.h>

#include "viewer/widgets.h"

namespace app::viewer {
namespace {

constexpr double kAwakeSeconds = 0.7;
/// A window that fits its contents needs this many to find its size.
constexpr int kAwakeFrames = 3;

ImGuiStyle makeStyle(float scale) {
  ImGuiStyle style;
  style.FontSizeBase = 15.0F;
  style.WindowPadding = {12.0F, 10.0F};
  style.FramePadding = {7.0F, 4.0F};
  style.ItemSpacing = {7.0F, 6.0F};
  style.WindowBorderSize = 0.0F;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4.0F;
  style.ChildRounding = style.PopupRounding = 6.0F;
  style.ScrollbarSize = 11.0F;
  style.SeparatorTextBorderSize = 1.0F;
  style.SeparatorTextPadding = {0.0F, 5.0F};
  style.ScaleAllSizes(scale);
  style.FontScaleDpi = scale;

  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(kTextColor, {ImGuiCol_Text});
  paint(kFaintColor, {ImGuiCol_TextDisabled});
  paint(IM_COL32(27, 29, 35, 255), {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(IM_COL32(34, 37, 45, 255), {ImGuiCol_PopupBg});
  paint(IM_COL32(46, 50, 61, 255), {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TitleBgActive});
  paint(IM_COL32(58, 63, 77, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_Separator, ImGuiCol_Border});
  paint(IM_COL32(74, 81, 99, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive});
  paint(IM_COL32(44, 96, 160, 255),
        {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabSelected, ImGuiCol_TabHovered, ImGuiCol_SliderGrab});
  paint(kAccentColor, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
  return style;
}

}  // namespace

Gui::Gui(const Window& window, const Device& device, VkFormat format) : window_(&window), format_(format) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.Fonts->AddFontDefaultVector();
  ImGui_ImplGlfw_InitForVulkan(window.handle(), true);

  ImGui_ImplVulkan_InitInfo info{.ApiVersion = VK_API_VERSION_1_3,
                                 .Instance = device.vulkan().instance,
                                 .PhysicalDevice = device.vulkan().physical_device,
                                 .Device = device.handle(),
                                 .QueueFamily = device.queueFamily(),
                                 .Queue = device.queue(),
                                 .DescriptorPoolSize = 32,
                                 .MinImageCount = 2,
                                 .ImageCount = 2,
                                 .UseDynamicRendering = true,
                                 .CheckVkResultFn = [](VkResult result) { check(result, "draw the interface"); }};
  info.PipelineInfoMain.PipelineRenderingCreateInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                       .colorAttachmentCount = 1,
                                                       .pColorAttachmentFormats = &format_};
  ImGui_ImplVulkan_Init(&info);
}

Gui::~Gui() {
  ImGui_ImplVulkan_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

std::vector<ImGuiKeyChord> Gui::beginFrame() {
  // It changes when the window is dragged to another screen.
  if (const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window_->handle()); scale != scale_) {
    scale_ = scale;
    ImGui::GetStyle() = makeStyle(scale);
  }
  ImGui_ImplVulkan_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();

  // ImGui knows only the modifiers at the end of a frame, and a slow frame can hold both a key and their release.
  std::vector<ImGuiKeyChord> chords;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_Key) continue;
    const ImGuiKeyChord key = event.Key.Key;
    if ((key & ImGuiMod_Mask_) != 0) {
      modifiers_ = event.Key.Down ? modifiers_ | key : modifiers_ & ~key;
    } else if (event.Key.Down) {
      chords.push_back(modifiers_ | key);
    }
  }
  modifiers_ = ImGui::GetIO().KeyMods;
  return chords;
}

void Gui::endFrame(bool has_news) {
  ImGui::Render();
  // Events that came faster than frames are handed out over several.
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (!context.InputEventsTrail.empty() || !context.InputEventsQueue.empty() || ImGui::IsAnyMouseDown()) {
    last_input_ = ImGui::GetTime();
    quiet_frames_ = 0;
  }
  if (has_news) quiet_frames_ = 0;
  quiet_frames_ = std::min(quiet_frames_ + 1, kAwakeFrames);
}

void Gui::record(VkCommandBuffer commands) { ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands); }

bool Gui::isAwake() const { return quiet_frames_ < kAwakeFrames || ImGui::GetTime() < last_input_ + kAwakeSeconds; }

}  // namespace app::viewer
