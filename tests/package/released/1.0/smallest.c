// The smallest host: it draws a .myr once, with no window, and writes the picture.
//
//   smallest MODEL.myr OUT.ppm
#include <myriad/renderer.h>
#include <stdio.h>
#include <stdlib.h>

enum { kWidth = 480, kHeight = 320 };

typedef struct Host {
  MyrVulkan vulkan;
  VkQueue queue;
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkImage image;  // Myriad draws to this,
  VkImageView image_view;
  VkDeviceMemory image_memory;
  VkBuffer buffer;  // and the host copies it here, where the CPU can read it.
  VkDeviceMemory buffer_memory;
} Host;

static MyrError error;

static void require(bool holds, const char* message) {
  if (holds) return;
  (void)fprintf(stderr, "smallest: %s\n", message);
  _Exit(EXIT_FAILURE);
}

static void check(MyrResult result) { require(result == MYR_SUCCESS, error.message); }

#define CHECK_VK(call) require((call) >= VK_SUCCESS, #call " failed")

// ---- The host's own Vulkan -----------------------------------------------------------------------------------------

static VkInstance createInstance(void) {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  // MoltenVK is listed only for those who ask so. An older loader does not know the question.
  const char* const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                               .flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR,
                               .pApplicationInfo = &application,
                               .enabledExtensionCount = 1,
                               .ppEnabledExtensionNames = &portability};
  VkInstance instance = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, NULL, &instance) == VK_SUCCESS) return instance;
  info.flags = 0;
  info.enabledExtensionCount = 0;
  CHECK_VK(vkCreateInstance(&info, NULL, &instance));
  return instance;
}

static uint32_t findQueueFamily(VkPhysicalDevice physical_device) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families);
  const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  uint32_t family = 0;
  while (family < count && (families[family].queueFlags & wanted) != wanted) ++family;
  require(family < count, "the device has no queue for graphics and compute");
  return family;
}

// Takes the first device, and enables on it just what Myriad asks for.
static void createDevice(Host* host) {
  MyrVulkan* vulkan = &host->vulkan;
  *vulkan = (MyrVulkan){
      .struct_size = sizeof(MyrVulkan), .get_instance_proc_addr = vkGetInstanceProcAddr, .instance = createInstance()};
  uint32_t count = 1;
  CHECK_VK(vkEnumeratePhysicalDevices(vulkan->instance, &count, &vulkan->physical_device));
  require(count > 0, "there is no Vulkan device");

  MyrDeviceNeeds needs = {.struct_size = sizeof needs};
  check(myrGetDeviceNeeds(vulkan, &needs, &error));
  needs.features11.pNext = &needs.features12;
  needs.features12.pNext = &needs.features13;

  const uint32_t family = findQueueFamily(vulkan->physical_device);
  const float priority = 1.0F;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &needs.features11,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = needs.extension_count,
                                     .ppEnabledExtensionNames = needs.extensions,
                                     .pEnabledFeatures = &needs.features};
  CHECK_VK(vkCreateDevice(vulkan->physical_device, &device, NULL, &vulkan->device));
  vkGetDeviceQueue(vulkan->device, family, 0, &host->queue);

  const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .queueFamilyIndex = family};
  CHECK_VK(vkCreateCommandPool(vulkan->device, &pool, NULL, &host->pool));
  const VkCommandBufferAllocateInfo commands = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = host->pool, .commandBufferCount = 1};
  CHECK_VK(vkAllocateCommandBuffers(vulkan->device, &commands, &host->commands));
}

static VkDeviceMemory allocate(const MyrVulkan* vulkan, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(vulkan->physical_device, &offered);
  uint32_t type = 0;
  while (!(needs.memoryTypeBits & (1U << type)) || (offered.memoryTypes[type].propertyFlags & flags) != flags) ++type;
  const VkMemoryAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  CHECK_VK(vkAllocateMemory(vulkan->device, &info, NULL, &memory));
  return memory;
}

static const VkImageSubresourceRange kWholeImage = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static void createTarget(Host* host) {
  VkDevice device = host->vulkan.device;
  VkMemoryRequirements needs;
  const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                   .imageType = VK_IMAGE_TYPE_2D,
                                   .format = VK_FORMAT_R8G8B8A8_UNORM,
                                   .extent = {kWidth, kHeight, 1},
                                   .mipLevels = 1,
                                   .arrayLayers = 1,
                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                   .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
  CHECK_VK(vkCreateImage(device, &image, NULL, &host->image));
  vkGetImageMemoryRequirements(device, host->image, &needs);
  host->image_memory = allocate(&host->vulkan, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  CHECK_VK(vkBindImageMemory(device, host->image, host->image_memory, 0));
  const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                      .image = host->image,
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                      .format = image.format,
                                      .subresourceRange = kWholeImage};
  CHECK_VK(vkCreateImageView(device, &view, NULL, &host->image_view));

  const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = (VkDeviceSize)kWidth * kHeight * 4,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  CHECK_VK(vkCreateBuffer(device, &buffer, NULL, &host->buffer));
  vkGetBufferMemoryRequirements(device, host->buffer, &needs);
  host->buffer_memory =
      allocate(&host->vulkan, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  CHECK_VK(vkBindBufferMemory(device, host->buffer, host->buffer_memory, 0));
}

// Orders everything before it against everything after it, and leaves the image in the layout that Myriad draws to.
static void barrier(const Host* host, VkImageLayout from) {
  const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  const VkImageMemoryBarrier image = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                      .srcAccessMask = memory.srcAccessMask,
                                      .dstAccessMask = memory.dstAccessMask,
                                      .oldLayout = from,
                                      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                      .image = host->image,
                                      .subresourceRange = kWholeImage};
  vkCmdPipelineBarrier(host->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, NULL, 1,
                       &image);
}

static void writePicture(const Host* host, const char* path) {
  void* mapped = NULL;
  CHECK_VK(vkMapMemory(host->vulkan.device, host->buffer_memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  FILE* file = fopen(path, "wb");
  require(file != NULL, "cannot create the picture");
  (void)fprintf(file, "P6\n%d %d\n255\n", kWidth, kHeight);
  for (size_t i = 0; i < (size_t)kWidth * kHeight; ++i) (void)fwrite((const char*)mapped + (4 * i), 3, 1, file);
  require(ferror(file) == 0, "cannot write the picture");
  require(fclose(file) == 0, "cannot write the picture");
}

static void destroyHost(const Host* host) {
  VkDevice device = host->vulkan.device;
  vkDestroyBuffer(device, host->buffer, NULL);
  vkFreeMemory(device, host->buffer_memory, NULL);
  vkDestroyImageView(device, host->image_view, NULL);
  vkDestroyImage(device, host->image, NULL);
  vkFreeMemory(device, host->image_memory, NULL);
  vkDestroyCommandPool(device, host->pool, NULL);
  vkDestroyDevice(device, NULL);
  vkDestroyInstance(host->vulkan.instance, NULL);
}

// ---- Myriad --------------------------------------------------------------------------------------------------------

// Adds an instance for each node that shows a mesh. Returns a camera that sees them all.
static MyrCamera addModel(MyrRenderer* renderer, const char* path) {
  MyrAsset* asset = NULL;
  check(myrOpenAsset(&(MyrAssetDesc){.struct_size = sizeof(MyrAssetDesc), .path = path}, &asset, &error));
  MyrContentsInfo info = {.struct_size = sizeof info};
  check(myrGetContentsInfo(myrGetAssetContents(asset), &info, &error));

  MyrNode node = {.struct_size = sizeof node};
  MyrInstanceDesc instance = {.struct_size = sizeof instance, .world_from_mesh = &node.world_from_node};
  check(myrLoadAsset(renderer, asset, &instance.asset, &error));
  for (uint32_t i = 0; i < info.node_count; ++i) {
    check(myrGetNode(myrGetAssetContents(asset), i, &node, &error));
    instance.mesh = node.mesh;
    if (node.mesh != MYR_NONE) check(myrAddInstance(renderer, &instance, NULL, &error));
  }
  myrCloseAsset(asset);  // The renderer keeps what it needs.

  MyrCamera camera = {.struct_size = sizeof camera};  // It looks down -Z.
  double longest = 0.0;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = info.bounds_max[axis] - info.bounds_min[axis];
    if (side > longest) longest = side;
    camera.position[axis] = info.bounds_min[axis] + (side / 2.0);
  }
  camera.position[2] = info.bounds_max[2] + longest;
  return camera;
}

// A game would keep several frames in flight, and complete each as its fence signals.
static void drawFrame(const Host* host, MyrRenderer* renderer, const MyrDrawDesc* draw) {
  CHECK_VK(vkResetCommandPool(host->vulkan.device, host->pool, 0));
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK_VK(vkBeginCommandBuffer(host->commands, &begin));
  barrier(host, VK_IMAGE_LAYOUT_UNDEFINED);

  uint64_t frame = 0;
  check(myrBeginFrame(renderer, host->commands, &frame, &error));
  check(myrDrawView(renderer, host->commands, draw, &error));

  barrier(host, VK_IMAGE_LAYOUT_GENERAL);
  const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {kWidth, kHeight, 1}};
  vkCmdCopyImageToBuffer(host->commands, host->image, VK_IMAGE_LAYOUT_GENERAL, host->buffer, 1, &whole);
  barrier(host, VK_IMAGE_LAYOUT_GENERAL);
  CHECK_VK(vkEndCommandBuffer(host->commands));
  const VkSubmitInfo submit = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &host->commands};
  CHECK_VK(vkQueueSubmit(host->queue, 1, &submit, VK_NULL_HANDLE));
  CHECK_VK(vkQueueWaitIdle(host->queue));
  check(myrCompleteFrame(renderer, frame, &error));
}

// Detail streams in over a few frames.
static void drawUntilSettled(const Host* host, MyrRenderer* renderer, const MyrDrawDesc* draw) {
  MyrRendererStats stats = {.struct_size = sizeof stats};
  while (!stats.settled) {
    check(myrWaitForStreaming(renderer, &error));
    drawFrame(host, renderer, draw);
    check(myrGetRendererStats(renderer, &stats, &error));
    require(stats.load_failures == 0, "a part of the model cannot be read");
  }
}

int main(int argc, char** argv) {
  require(argc == 3, "usage: smallest MODEL.myr OUT.ppm");
  Host host = {0};
  createDevice(&host);
  createTarget(&host);

  MyrRenderer* renderer = NULL;
  const MyrRendererDesc desc = {.struct_size = sizeof desc, .vulkan = &host.vulkan, .budget_bytes = 64000000};
  check(myrCreateRenderer(&desc, &renderer, &error));
  const MyrCamera camera = addModel(renderer, argv[1]);

  const MyrViewDesc view = {.struct_size = sizeof view, .width = kWidth, .height = kHeight};
  MyrDrawDesc draw = {.struct_size = sizeof draw, .camera = &camera, .color = host.image_view};
  check(myrCreateView(renderer, &view, &draw.view, &error));
  drawUntilSettled(&host, renderer, &draw);
  writePicture(&host, argv[2]);
  printf("Drawn from %.9g,%.9g,%.9g\n", camera.position[0], camera.position[1], camera.position[2]);

  myrDestroyRenderer(renderer);
  destroyHost(&host);
  return 0;
}
