// Sets of equally long sequences, as a multi-valued decision diagram.
//
// A *node* is a set. It has an *edge* for each first item, to the set of what may follow that item.
// Equal sets are one node, so a set that is nearly a product takes about the sum of its factors.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "clear/position_set.hpp"

namespace meldpath {

// Remembers a number for each pair of numbers, the first of which is not 0. By linear probing.
class PairMemo {
 public:
  std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

  // `compute` may use this memo too.
  template <class Compute>
  std::uint32_t get(std::uint32_t first, std::uint32_t second, Compute compute) {
    const Slot& known = slot_of(first, second);
    if (known.first != 0) return known.value;
    const std::uint32_t value = compute();
    slot_of(first, second) = {first, second, value};
    if (2 * ++size_ > slots_.size()) grow();
    return value;
  }

 private:
  struct Slot {
    std::uint32_t first, second, value;
  };

  Slot& slot_of(std::uint32_t first, std::uint32_t second) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = mixed(0, Word{first} << 32 | second) >> 32;; ++at) {
      Slot& slot = slots_[at & mask];
      if (slot.first == 0 || (slot.first == first && slot.second == second)) return slot;
    }
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old)
      if (slot.first != 0) slot_of(slot.first, slot.second) = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::size_t size_ = 0;
};

using Node = std::uint32_t;
constexpr Node kEmptySet = 0;  // The empty set.
constexpr Node kEnd = 1;       // The set of the empty sequence.

struct Edge {
  std::uint32_t item;
  Node rest;
  bool operator==(Edge edge) const { return item == edge.item && rest == edge.rest; }
};

class Diagram {
 public:
  std::size_t bytes() const {
    return edges_.size() * sizeof(Edge) + starts_.size() * sizeof(std::uint32_t) + nodes_.bytes() +
           unions_.bytes();
  }

  // The edges of a node are numbered from `begin` up to `end`, with the greatest item first.
  std::uint32_t begin(Node node) const { return starts_[node]; }
  std::uint32_t end(Node node) const { return starts_[node + 1]; }
  Edge edge(std::uint32_t number) const { return edges_[number]; }

  // A node is built on a stack, so that others can be built meanwhile: `open`, `push` its edges
  // in order, and `close`.
  std::size_t open() const { return stack_.size(); }

  void push(Edge edge) {
    if (edge.rest != kEmptySet) stack_.push_back(edge);
  }

  Node close(std::size_t opened) {
    const Node node = opened == stack_.size() ? kEmptySet : node_of(stack_.begin() + opened);
    stack_.resize(opened);
    return node;
  }

  Node either(Node a, Node b) {
    if (a == kEmptySet || a == b) return b;
    if (b == kEmptySet) return a;
    return unions_.get(std::min(a, b), std::max(a, b), [&] { return merged(a, b); });
  }

 private:
  Node merged(Node a, Node b) {
    const std::size_t opened = open();
    std::uint32_t i = begin(a), j = begin(b);
    while (i < end(a) && j < end(b)) {
      const Edge ours = edge(i), theirs = edge(j);
      if (ours.item == theirs.item)
        push({ours.item, either(ours.rest, theirs.rest)});
      else
        push(ours.item > theirs.item ? ours : theirs);
      i += ours.item >= theirs.item;
      j += theirs.item >= ours.item;
    }
    while (i < end(a)) push(edge(i++));
    while (j < end(b)) push(edge(j++));
    return close(opened);
  }

  // The one node whose edges are those on the stack from `first` on.
  Node node_of(std::vector<Edge>::iterator first) {
    Word hash = 0;
    for (auto at = first; at != stack_.end(); ++at)
      hash = mixed(hash, Word{at->item} << 32 | at->rest);
    const auto add = [&] {
      edges_.insert(edges_.end(), first, stack_.end());
      starts_.push_back(std::uint32_t(edges_.size()));
      return Node(starts_.size() - 2);
    };
    // Nodes that share a hash are told apart by the order in which they came.
    for (std::uint32_t rank = 1;; ++rank) {
      const Node node = nodes_.get(rank, std::uint32_t(hash >> 32), add);
      if (std::equal(first, stack_.end(), edges_.begin() + begin(node), edges_.begin() + end(node)))
        return node;
    }
  }

  std::vector<Edge> edges_, stack_;
  std::vector<std::uint32_t> starts_{0, 0, 0};
  PairMemo nodes_, unions_;
};

}  // namespace meldpath
