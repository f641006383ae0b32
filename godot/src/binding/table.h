#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unordered_map>

namespace myr::godot {

/// Objects that scripts know by number. Numbers start at 1, and are not used again. Any thread, since Godot loads and
/// frees resources on any.
template <typename T>
class Table {
 public:
  /// Makes an object from the arguments, and gives its number.
  std::uint32_t add(auto&&... arguments) {
    return addWith([&](std::uint32_t) { return std::make_shared<T>(arguments...); });
  }

  /// For an object that must know its own number, which `make` gets.
  std::uint32_t addWith(const auto& make) {
    const std::uint32_t number = ++last_number_;
    std::shared_ptr<T> made = make(number);
    const std::scoped_lock lock(mutex_);
    objects_[number] = std::move(made);
    return number;
  }

  /// A number that names nothing is allowed.
  void remove(std::uint32_t number) {
    std::unique_lock lock(mutex_);
    const auto removed = objects_.extract(number);
    lock.unlock();  // Its end may take long.
  }

  [[nodiscard]] std::shared_ptr<T> at(std::uint32_t number) const {
    const std::scoped_lock lock(mutex_);
    const auto found = objects_.find(number);
    if (found == objects_.end()) throw std::invalid_argument("a number names nothing, or what it named has ended");
    return found->second;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::uint32_t, std::shared_ptr<T>> objects_;
  std::atomic<std::uint32_t> last_number_ = 0;
};

}  // namespace myr::godot
