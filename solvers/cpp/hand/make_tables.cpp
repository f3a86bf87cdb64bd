// Writes the definitions of tables.hpp to the file named by its argument.
#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "hand/suit.hpp"
#include "hand/tables.hpp"

using namespace meldpath;
using namespace meldpath::tables;

namespace {

using Shape = std::array<std::uint8_t, 9>;
using Table = std::vector<Word>;

Shape shape_of(int head, int tail) {
  Shape shape;
  for (int rank = 8, digits = head * 3125 + tail; rank >= 0; --rank, digits /= 5)
    shape[rank] = std::uint8_t(digits % 5);
  return shape;
}

int size_of(const Shape& shape) { return std::accumulate(shape.begin(), shape.end(), 0); }

Word fields_of(const Shape& shape, bool honours) {
  Word word = 0;
  for (int rank = 0; rank < 9; ++rank) {
    const int n = shape[rank];
    word += kTiles.times(n) + kKinds.times(n >= 1) + kPairs.times(n >= 2) + kQuads.times(n == 4);
    if (honours || rank % 8 == 0) word += kOrphanKinds.times(n >= 1) + kOrphanPairs.times(n >= 2);
  }
  return word;
}

struct Numbering {
  std::map<Distances, int> numbers;
  std::vector<Distances> values;

  int operator()(const Distances& distances) {
    const auto [at, added] = numbers.emplace(distances, int(values.size()));
    if (added) values.push_back(distances);
    if (values.size() > 256) throw std::length_error("the classes do not fit in a byte");
    return at->second;
  }
};

struct Tables {
  Table heads, tails, waits, classes, merged = Table(256 * 256), missing = Table(5 * 256 * 256);
  Numbering suits, pairs_of_suits;

  void add_shapes(bool honours) {
    // With the heads in order of size, those that fit beside a tail are a prefix of the order.
    std::vector<int> order(625);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [](int a, int b) {
      return size_of(shape_of(a, 0)) < size_of(shape_of(b, 0));
    });
    heads.resize(heads.size() + 625);
    for (int i = 0; i < 625; ++i)
      heads[625 * honours + order[i]] = kShape.times(i) + fields_of(shape_of(order[i], 0), honours);

    const Shape four = {4, 4, 4, 4, 4, 4, 4, 4, 4};
    const Shape plenty = {14, 14, 14, 14, 14, 14, 14, 14, 14};
    std::map<Shape, std::size_t> places;
    for (int tail = 0; tail < 3125; ++tail) {
      tails.push_back(kShape.times(int(waits.size())) + fields_of(shape_of(0, tail), honours));
      if (honours && tail % 25) continue;  // There is no eighth or ninth honour.
      for (const int head : order) {
        const Shape shape = shape_of(head, tail);
        const int size = size_of(shape);
        if (size > 14) break;
        const Distances distances = suit_distances(shape.data(), four.data(), honours);
        // The joker and fifth-copy rules count on this to use the tables too.
        const bool quad = std::count(shape.begin(), shape.end(), 4) > 0;
        if (!quad && distances != suit_distances(shape.data(), plenty.data(), honours))
          throw std::logic_error("a fifth copy helps a shape that has no quad");
        const bool complete = size % 3 != 1 && distances[size / 3 * 2 + size % 3 / 2] == 0;
        places[shape] = waits.size();
        waits.push_back(complete << kCompleteBit | size % 3 << kRemainderShift);
        classes.push_back(suits(distances));
      }
    }
    for (const auto& [shape, place] : places)
      for (int rank = 0; rank < 9; ++rank)
        if (shape[rank] && waits[place] & bit(kCompleteBit)) {
          Shape waiting = shape;
          --waiting[rank];
          waits[places.at(waiting)] |= bit(rank);
        }
  }

  void add_merges(std::size_t numbered) {
    for (std::size_t a = 0; a < numbered; ++a)
      for (std::size_t b = 0; b < suits.values.size(); ++b)
        merged[a * 256 + b] = pairs_of_suits(merge(suits.values[a], suits.values[b]));
    const auto& halves = pairs_of_suits.values;
    for (std::size_t a = 0; a < halves.size(); ++a)
      for (std::size_t b = 0; b < halves.size(); ++b) {
        const Distances whole = merge(halves[a], halves[b]);
        for (std::size_t melds = 0; melds < 5; ++melds)
          missing[(melds * 256 + a) * 256 + b] = whole[2 * melds + 1];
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
  all.add_shapes(false);
  const std::size_t numbered = all.suits.values.size();
  all.add_shapes(true);
  all.add_merges(numbered);
  if (all.waits.size() != kShapes) return 1;

  std::ofstream out(arguments[1]);
  out << "#include \"hand/tables.hpp\"\nnamespace meldpath::tables {\n";
  write(out, "Word kHead[2][625]", all.heads);
  write(out, "Word kTail[2][3125]", all.tails);
  write(out, "std::uint16_t kWaits[kShapes]", all.waits);
  write(out, "std::uint8_t kClass[kShapes]", all.classes);
  write(out, "std::uint8_t kMerged[256][256]", all.merged);
  write(out, "std::uint8_t kMissing[5][256][256]", all.missing);
  out << "}\n";
  return !out.flush();
}
