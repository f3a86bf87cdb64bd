// Writes the definitions of tables.hpp to the file named by its argument.
#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "hand/suit.hpp"

using namespace meldpath;
using namespace meldpath::tables;

namespace {

using Shape = std::array<std::uint8_t, kRanks>;
using Table = std::vector<Word>;

Shape shape_of(int head, int tail) {
  Shape shape;
  int digits = head * kTails + tail;
  for (int rank = kRanks - 1; rank >= 0; --rank) {
    shape[rank] = std::uint8_t(digits % 5);
    digits /= 5;
  }
  return shape;
}

int size_of(const Shape& shape) { return std::accumulate(shape.begin(), shape.end(), 0); }

// The numbers below `count`, in order of the sum of their base-5 digits.
std::vector<int> by_size(int count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [](int a, int b) { return size_of(shape_of(0, a)) < size_of(shape_of(0, b)); });
  return order;
}

Word fields_of(const Shape& shape, bool honours) {
  Word word = 0;
  for (int rank = 0; rank < kRanks; ++rank) {
    const int copies = shape[rank];
    const bool orphan = honours || rank == 0 || rank == kRanks - 1;
    word += kTiles.times(copies);
    if (copies >= 1) word += kKinds.times(1);
    if (copies >= 2) word += kPairs.times(1);
    if (copies == 4) word += kQuads.times(1);
    if (orphan && copies >= 1) word += kOrphanKinds.times(1);
    if (orphan && copies >= 2) word += kOrphanPairs.times(1);
  }
  return word;
}

Distances distances_of(const Shape& shape, bool honours, int most_copies) {
  Shape limits;
  limits.fill(std::uint8_t(most_copies));
  return suit_distances(shape.data(), limits.data(), honours ? kHonours : 0);
}

// Whether so many tiles, with these distances, are melds and at most one pair.
bool is_complete(int size, const Distances& distances) {
  if (size % 3 == 1) return false;
  return distances[entry(size / 3, size % 3 == 2 ? 1 : 0)] == 0;
}

// Gives each different Distances the next number.
struct Numbering {
  std::size_t most;
  std::map<Distances, int> numbers{};
  std::vector<Distances> values{};

  int operator()(const Distances& distances) {
    const auto [at, added] = numbers.emplace(distances, int(values.size()));
    if (added) values.push_back(distances);
    if (values.size() > most) throw std::length_error("there are more classes than room for them");
    return at->second;
  }
};

struct Tables {
  Table heads = Table(2 * kHeads), tails = Table(2 * kTails);
  Table waits, classes, unlimited_classes;
  Table merged = Table(kClasses * kClasses);
  Table missing = Table((kMostMelds + 1) * kMergedClasses * kMergedClasses);
  Numbering suits{kClasses}, pairs_of_suits{kMergedClasses};

  void add_suit(bool honours) {
    // With the heads in order of size, those that fit beside a tail are a prefix of the order.
    const std::vector<int> order = by_size(kHeads);
    for (int place = 0; place < kHeads; ++place) {
      const Word fields = fields_of(shape_of(order[place], 0), honours);
      heads[honours * kHeads + order[place]] = kShape.times(place) + fields;
    }
    std::map<Shape, std::size_t> places;
    for (const int tail : by_size(kTails)) {  // So that common shapes lie together in the cache.
      const Word fields = fields_of(shape_of(0, tail), honours);
      tails[honours * kTails + tail] = kShape.times(int(waits.size())) + fields;
      if (honours && tail % (5 * 5) != 0) continue;  // There is no eighth or ninth honour.
      for (const int head : order) {
        const Shape shape = shape_of(head, tail);
        if (size_of(shape) > kMostTiles) break;
        places[shape] = waits.size();
        add_shape(shape, honours);
      }
    }
    add_waits(places);
  }

  void add_shape(const Shape& shape, bool honours) {
    const int size = size_of(shape);
    const Distances distances = distances_of(shape, honours, kCopies);
    const Word complete = is_complete(size, distances) ? bit(kCompleteBit) : 0;
    waits.push_back(complete | Word(size % 3) << kRemainderShift);
    classes.push_back(suits(distances));
    unlimited_classes.push_back(suits(distances_of(shape, honours, kMostTiles)));
    // The questions count on this. It follows that a fifth copy saves one tile at most for each
    // quad, since without one tile of each quad it saves none.
    const bool has_quad = std::count(shape.begin(), shape.end(), kCopies) > 0;
    if (!has_quad && classes.back() != unlimited_classes.back())
      throw std::logic_error("a fifth copy helps a shape that has no quad");
  }

  // A complete shape, less one tile, waits on that tile.
  void add_waits(const std::map<Shape, std::size_t>& places) {
    for (const auto& [shape, place] : places) {
      if (!has(waits[place], kCompleteBit)) continue;
      for (int rank = 0; rank < kRanks; ++rank) {
        if (shape[rank] == 0) continue;
        Shape waiting = shape;
        --waiting[rank];
        waits[places.at(waiting)] |= bit(rank);
      }
    }
  }

  Table distances() const {
    Table flat;
    for (const Distances& each : suits.values) flat.insert(flat.end(), each.begin(), each.end());
    return flat;
  }

  void add_merges() {
    for (std::size_t a = 0; a < suits.values.size(); ++a)
      for (std::size_t b = 0; b <= a; ++b) {
        const int both = pairs_of_suits(merge(suits.values[a], suits.values[b]));
        merged[a * kClasses + b] = both;
        merged[b * kClasses + a] = both;
      }
    const auto& halves = pairs_of_suits.values;
    for (std::size_t a = 0; a < halves.size(); ++a)
      for (std::size_t b = 0; b < halves.size(); ++b) {
        const Distances whole = merge(halves[a], halves[b]);
        for (int melds = 0; melds <= kMostMelds; ++melds)
          missing[(melds * kMergedClasses + a) * kMergedClasses + b] = whole[entry(melds, 1)];
      }
  }
};

void write(std::ostream& out, const char* declaration, const Table& values) {
  out << "const " << declaration << " = {";
  for (std::size_t i = 0; i < values.size(); ++i) out << (i % 32 ? "" : "\n") << values[i] << ',';
  out << "};\n";
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  Tables all;
  for (const bool honours : {false, true}) all.add_suit(honours);
  all.add_merges();
  if (all.waits.size() != kShapes) return 1;

  std::ofstream out(arguments[1]);
  out << "#include \"hand/tables.hpp\"\nnamespace meldpath::tables {\n";
  write(out, "Word kHead[2][kHeads]", all.heads);
  write(out, "Word kTail[2][kTails]", all.tails);
  write(out, "std::uint16_t kWaits[kShapes]", all.waits);
  write(out, "std::uint8_t kClass[kShapes]", all.classes);
  write(out, "std::uint8_t kUnlimitedClass[kShapes]", all.unlimited_classes);
  write(out, "Distances kDistances[kClasses]", all.distances());
  write(out, "std::uint16_t kMerged[kClasses][kClasses]", all.merged);
  write(out, "std::uint8_t kMissing[kMostMelds + 1][kMergedClasses][kMergedClasses]", all.missing);
  out << "}\n";
  return !out.flush();
}
