#pragma once

#include <string>
#include <vector>

#include "puzzlebench/core/schedule/stream.hpp"
#include "puzzlebench/core/text/reader.hpp"

namespace puzzlebench::testing {

/// What a text is read as: its instances as far as they go, and then any error.
template <Puzzle P>
struct Reading {
  std::vector<InstanceOf<P>> instances;
  std::string error;

  bool operator==(const Reading&) const = default;
};

/// A source that gives at most `piece` bytes at a time.
inline Source in_pieces(std::string_view text, std::size_t piece) {
  return {"in", [whole = text_source("", text), piece](std::span<char> buffer) {
            return whole.read(buffer.first(std::min(piece, buffer.size())));
          }};
}

/// `read` takes a reader and the instances to add to.
template <Puzzle P>
Reading<P> read_with(std::string_view text, std::size_t piece, const auto& read) {
  Reading<P> reading;
  try {
    Reader<P> reader(in_pieces(text, piece));
    read(reader, reading.instances);
  } catch (const InputError& error) {
    // The remark about the other puzzle depends on how much has been read.
    const std::string message = error.what();
    reading.error = message.substr(0, message.find("; this looks like"));
  }
  return reading;
}

/// A byte at a time, so that the vector path never has a whole instance.
template <Puzzle P>
Reading<P> read_by_scanner(std::string_view text) {
  return read_with<P>(text, 1, [](Reader<P>& reader, auto& instances) {
    for (InstanceOf<P> instance; reader.next(instance);) instances.push_back(instance);
  });
}

/// In batches, as `solve` does.
template <Puzzle P>
Reading<P> read_streamed(std::string_view text, std::size_t piece, const Workers& workers) {
  using Instances = std::vector<InstanceOf<P>>;
  return read_with<P>(text, piece, [&](Reader<P>& reader, Instances& instances) {
    BatchStream<P, Instances>::run(
        reader, workers,
        [](const Batch<P>& batch, Instances& copy) {
          copy.assign(batch.instances.begin(), batch.instances.end());
        },
        [&](Instances& copy) { instances.insert(instances.end(), copy.begin(), copy.end()); });
  });
}

}  // namespace puzzlebench::testing
