// hdu1728, by a search through states. It is right, unless its argument names faults.
#include <deque>
#include <iostream>
#include <set>
#include <string>
#include <tuple>
#include <vector>

std::string faults;
bool has(const char* name) { return faults.find(name) != std::string::npos; }

int main(int arguments, char** argument) {
  faults = arguments > 1 ? argument[1] : "";
  const int kDown[] = {1, 0, 0, -1}, kRight[] = {0, 1, -1, 0};
  int cases, rows, columns, limit, row, column, to_row, to_column;
  bool found = false;
  for (std::cin >> cases; cases--;) {
    std::cin >> rows >> columns;
    std::vector<std::string> maze(rows);
    for (auto& line : maze) std::cin >> line;
    std::cin >> limit >> column >> row >> to_column >> to_row;
    if (has("swaps")) std::swap(row, column), std::swap(to_row, to_column);
    if (has("crashes") && rows > columns) return 3;
    limit += has("one-more") - has("one-fewer");
    found = (found && has("stale")) || (row == to_row && column == to_column && !has("same-cell"));

    std::set<std::tuple<int, int, int, int>> seen;
    std::deque<std::tuple<int, int, int, int>> todo{{row, column, has("faces-right") ? 1 : -1, 0}};
    for (; !todo.empty(); todo.pop_front()) {
      const auto [r, c, way, turns] = todo.front();
      for (int next = 0; next < (has("never-up") ? 3 : 4); ++next) {
        const int nr = r + kDown[next], nc = c + kRight[next];
        const int cost = turns + (way >= 0 && way != next);
        if (nr < 1 || nc < 1 || nr > rows - has("last-row") || nc > columns) continue;
        if (cost > limit || maze[nr - 1][nc - 1] == '*' || (nr == row && nc == column)) continue;
        const int kept_way = has("marks-cells") ? 0 : next;
        if (!seen.insert({nr, nc, kept_way, has("marks") ? 0 : cost}).second) continue;
        found |= nr == to_row && nc == to_column;
        todo.push_back({nr, nc, next, cost});
      }
    }
    std::cout << (found ? "yes\n" : "no\n");
  }
}
