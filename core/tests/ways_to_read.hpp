#pragma once

#include <limits>
#include <stdexcept>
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
Reading<P> read_with(Source source, const auto& read) {
  Reading<P> reading;
  try {
    Reader<P> reader(std::move(source));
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
  return read_with<P>(in_pieces(text, 1), [](Reader<P>& reader, auto& instances) {
    for (InstanceOf<P> instance; reader.next(instance);) instances.push_back(instance);
  });
}

/// Some consecutive instances of an input.
struct PartOfInput {
  std::uint64_t skip = 0;
  std::uint64_t count = std::numeric_limits<std::uint64_t>::max();
};

/// Reads in batches, as `solve` does, with ranges of about `range_bytes`.
template <Puzzle P>
Reading<P> read_streamed(Source source, std::size_t range_bytes, const Workers& workers,
                         PartOfInput part = {}) {
  using Instances = std::vector<InstanceOf<P>>;
  return read_with<P>(std::move(source), [&](Reader<P>& reader, Instances& instances) {
    const std::uint64_t skipped = reader.skip(part.skip);
    reader.stop_after(part.count);
    struct Copy {
      std::uint64_t first = 0;
      Instances instances;
    };
    const auto copy = [](const Batch<P>& batch, Copy& to) {
      to = {batch.first, {batch.instances.begin(), batch.instances.end()}};
    };
    const auto place = [&](const Copy& batch) {
      if (batch.first != skipped + instances.size()) throw std::logic_error("a misnumbered batch");
      instances.insert(instances.end(), batch.instances.begin(), batch.instances.end());
    };
    BatchStream<P, Copy>::run(reader, workers, copy, place, range_bytes);
  });
}

template <Puzzle P>
Reading<P> read_streamed(std::string_view text, std::size_t range_bytes, const Workers& workers) {
  return read_streamed<P>(text_source("in", text), range_bytes, workers);
}

}  // namespace puzzlebench::testing
