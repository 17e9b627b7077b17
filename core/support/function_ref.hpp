#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace puzzlebench {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters only. Unlike std::function it never allocates, which
/// matters where an instance takes less than a microsecond.
template <class Return, class... Args>
class FunctionRef<Return(Args...)> {
 public:
  template <std::invocable<Args...> Callable>
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)), call_([](const void* self, Args... args) -> Return {
          return (*static_cast<const Callable*>(self))(std::forward<Args>(args)...);
        }) {}

  Return operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Return (*call_)(const void*, Args...);
};

}  // namespace puzzlebench
