#include <numbers>

#include "cli/render_files.h"
#include "common/cameras.h"
#include "common/pose_file.h"
#include "common/terminal.h"
#include "demos/demos.h"

namespace app::cli {
namespace {

/// Between the frames of a scene that moves with no clip.
constexpr double kFrameSeconds = 1.0 / 30.0;
constexpr double kMostPictures = 1.0e6;

struct RenderOptions {
  [[nodiscard]] bool isSequence() const { return turntable > 0 || frames > 0 || !poses.empty(); }

  ViewOptions view;
  bool has_size = false;
  RenderPaths paths;
  std::uint32_t turntable = 0;
  std::uint32_t frames = 0;
  std::string poses;
};

void checkReference(const RenderOptions& options) {
  const std::array<std::pair<bool, const char*>, 6> asked{
      {{!options.view.more_inputs.empty(), "several inputs"},
       {!options.poses.empty(), "--poses"},
       {options.paths.hasLinearColor(), "linear light"},
       {!options.paths.normals.empty(), "--normals"},
       {!options.paths.ids.empty(), "--ids"},
       {options.view.background != MYR_BACKGROUND_SKY, "--background"}}};
  for (const auto& [is_asked, name] : asked) {
    if (is_asked && options.view.reference) throw UsageError("--reference cannot draw {}", name);
  }
}

/// The options that the stage is set up with.
ViewOptions viewOf(const RenderOptions& options) {
  ViewOptions view = options.view;
  // Only the first input's cameras and script are used, and a demo counts on both.
  if (const auto demo = std::ranges::find_if(view.more_inputs, demos::isDemo);
      demo != view.more_inputs.end() && !demos::isDemo(view.input)) {
    std::swap(view.input, *demo);
    std::rotate(view.more_inputs.begin(), demo, demo + 1);
  }
  view.frames_all_round = options.turntable > 0;
  view.animation.clip_is_optional = !view.more_inputs.empty();
  if (options.frames > 0 && !view.animation.clip && !demos::hasMechs(view.input)) {
    view.animation.clip = "0";
    view.animation.clip_is_optional = true;
  }
  return view;
}

/// Draws the pictures of one command, and notes the worst of them.
class Shoot {
 public:
  /// Both must outlive this.
  Shoot(const RenderOptions& options, const ViewOptions& view)
      : options_(&options), stage_(view, false, options.paths.hasLinearColor()) {
    const std::string inputs = view.more_inputs.empty() ? view.input : view.input + ", " + listed(view.more_inputs);
    if (options.view.animation.clip && !stage_.clipSeconds()) {
      throw Failure("{}: none has a clip \"{}\"", inputs, *options.view.animation.clip);
    }
    if (options.frames > 0 && !stage_.isAnimated()) {
      throw Failure("{}: --frames needs a clip, or plants and --wind; --turntable circles a still scene", inputs);
    }
    if (!options.paths.ids.empty()) legend_ = stage_.numberInstances();
  }

  void takeOne(const RenderPaths& paths) { take(stage_.camera(), paths); }

  void takeOfSequence(std::size_t number, std::span<const PosedFrame> poses, const RenderPaths& paths) {
    MyrCamera camera = stage_.camera();
    glm::mat4 projection{};
    if (!poses.empty()) {
      const PosedFrame& frame = poses[number];
      projection = pinholeProjection(frame.focal_lengths, frame.center, frame.size,
                                     camera.near_plane > 0.0 ? std::min(camera.near_plane, 0.01) : 0.01);
      camera = frame.camera;
      camera.projection = &projection[0].x;
      stage_.resize(frame.size);
    } else if (options_->turntable > 0) {
      const Contents& all = stage_.contents();
      camera = circled(camera, options_->view.target.value_or((all.bounds_min + all.bounds_max) / 2.0),
                       2.0 * std::numbers::pi * static_cast<double>(number) / options_->turntable);
    } else if (number > 0) {
      const std::optional<double> clip = stage_.clipSeconds();
      stage_.advance(clip ? *clip / options_->frames : kFrameSeconds);
    }
    take(camera, paths);
  }

  [[nodiscard]] std::string describeLast() const {
    const std::uint64_t in_scene = last_.scene.scene_triangles;
    return formatted("drew {} triangles{}", withCommas(last_.view.drawn_triangles),
                     in_scene == 0 ? "" : " for a scene of " + withCommas(in_scene));
  }

  void warn() const {
    if (risen_error_ > 0.0F) {
      say(formatted("warning: the error rose to {:.3g} pixels to fit the budget or the limit on triangles",
                    risen_error_));
    }
    if (levels_short_ > 0) {
      say(formatted("warning: textures are up to {} times blurrier, to fit their budget", 1U << levels_short_));
    }
  }

 private:
  void take(const MyrCamera& camera, const RenderPaths& paths) {
    const ViewOptions& view = options_->view;
    stage_.renderer().settle(camera);
    last_ = stage_.renderer().draw(camera, Outputs::kColorAndDepth);
    const Picture picture = stage_.target().read();
    // A picture of several samples has its depth at one of them, and what is measured wants it at the centre.
    const bool measures = !paths.normals.empty() || !paths.ids.empty() ||
                          (options_->isSequence() && !paths.depth.empty() && !view.reference);
    const Surfaces surfaces = measures ? stage_.drawSurfaces(camera) : Surfaces{.depth = picture.depth};
    stage_.checkHealth(last_);

    std::vector<OutputFile> files =
        encodePictures(paths, stage_.target(), picture, surfaces, view.background == MYR_BACKGROUND_TRANSPARENT);
    if (!paths.stats.empty()) {
      Json stats = stage_.describe(last_);
      if (!legend_.is_null()) stats["ids"] = legend_;
      files.push_back({paths.stats, prettyJson(stats)});
    }
    writeFiles(files);
    if (isCoarser(last_, view.pixel_error)) risen_error_ = std::max(risen_error_, last_.view.achieved_pixel_error);
    levels_short_ = std::max(levels_short_, last_.scene.texture_levels_short);
  }

  const RenderOptions* options_;
  Stage stage_;
  Json legend_;
  FrameStats last_;
  float risen_error_ = 0.0F;
  std::uint32_t levels_short_ = 0;
};

void render(const RenderOptions& options) {
  options.paths.checkKinds();
  checkReference(options);
  ViewOptions view = viewOf(options);
  std::vector<PosedFrame> poses;
  if (!options.poses.empty()) {
    poses = readPoseFile(options.poses, options.has_size ? std::optional(view.size) : std::nullopt, view.size);
    view.size = poses.front().size;
  }
  const auto count = std::max<std::size_t>({1, options.turntable, options.frames, poses.size()});
  const auto pathsOf = [&](std::size_t number) {
    return options.isSequence() ? options.paths.numbered(number, count) : options.paths;
  };
  std::vector<std::string> outputs;
  for (std::size_t i = 0; i < count; ++i) std::ranges::move(pathsOf(i).all(), std::back_inserter(outputs));
  view.building.on_file = guardOutputs(outputs);
  if (!poses.empty()) view.building.on_file(options.poses);
  for (const std::string& livery : view.liveries) view.building.on_file(livery);  // even if it will be ignored

  Shoot shoot(options, view);
  if (options.isSequence()) {
    Progress progress("drawing " + std::filesystem::path(options.paths.color).filename().string());
    for (std::size_t i = 0; i < count; ++i) {
      progress.show(static_cast<float>(i) / static_cast<float>(count));
      shoot.takeOfSequence(i, poses, pathsOf(i));
    }
    say(formatted("{} to {}: drew {} pictures", pathsOf(0).color, pathsOf(count - 1).color, withCommas(count)));
  } else {
    shoot.takeOne(options.paths);
    say(formatted("{}: {}", options.paths.color, shoot.describeLast()));
  }
  shoot.warn();
}

void addSequenceOptions(CLI::App& group, RenderOptions& options) {
  CLI::Option* turntable =
      group.add_option("--turntable", options.turntable, "This many pictures, once around the scene")
          ->type_name("N")
          ->check(numberFrom(1, kMostPictures));
  CLI::Option* frames = group.add_option("--frames", options.frames, "This many pictures, once through the clip")
                            ->type_name("N")
                            ->check(numberFrom(1, kMostPictures))
                            ->excludes(turntable);
  group.add_option("--poses", options.poses, "A picture for each frame of a nerfstudio transforms.json")
      ->type_name("FILE.json")
      ->excludes(turntable, frames)
      ->excludes("--eye", "--target", "--fov", "--camera");
}

}  // namespace

void addRender(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("render", "Draw a picture or a sequence, once streaming has settled");
  RenderOptions& options = onRun(command, render);
  RenderPaths& paths = options.paths;
  command.add_option("-o,--output", paths.color, "The picture; or an .exr, for linear light")
      ->type_name("OUT.png")
      ->required();
  command
      .add_option("--depth", paths.depth, "Also write view depth in metres, 0 where nothing is drawn; or as an .exr")
      ->type_name("OUT.pfm");
  command.add_option("--normals", paths.normals, "Also write normals in the world, as a .png, an .exr or a .pfm")
      ->type_name("OUT");
  command.add_option("--ids", paths.ids, "Also write the number of what each pixel shows, as a .png or an .exr")
      ->type_name("OUT");
  command.add_option("--stats", paths.stats, "Also write statistics")->type_name("OUT.json");
  addViewOptions(command, options.view);
  command.get_option("--size")->each([&options](const std::string&) { options.has_size = true; });
  command.add_option(kMoreInputs, options.view.more_inputs, "More inputs, to draw with it")
      ->type_name("")
      ->group(command.get_option("INPUT")->get_group());
  addBackground(command, options.view);
  addSequenceOptions(addGroup(command, "Sequences"), options);
}

}  // namespace app::cli
