// A solver for hdu1175. It is right, unless its argument names a fault.
#include <cstdio>
#include <cstring>
#include <deque>
#include <string>
#include <tuple>
#include <vector>

std::string fault;
int rows, columns, board[1003][1003], low, to_row, to_column;
const int kDown[] = {1, 0, -1, 0}, kRight[] = {0, 1, 0, -1};

bool inside(int r, int c) {
  return r >= low && c >= low && r <= rows + 1 - low && c <= columns + 1 - low;
}

// Walks in a straight line, and turns at each empty cell.
bool sees(int r, int c, int way, int turns) {
  if (turns == 0 && r != to_row && c != to_column) return false;
  for (r += kDown[way], c += kRight[way]; inside(r, c); r += kDown[way], c += kRight[way]) {
    if (r == to_row && c == to_column) return true;
    if (board[r][c]) return false;
    for (const int side : {1, 3})
      if (turns > 0 && sees(r, c, (way + side) % 4, turns - 1)) return true;
  }
  return false;
}

bool marking_search(int row, int column, bool depth_first) {
  std::vector<char> seen((rows + 2) * (columns + 2));
  std::deque<std::tuple<int, int, int, int>> todo{{row, column, -1, 0}};
  while (!todo.empty()) {
    const auto [r, c, way, turns] = depth_first ? todo.back() : todo.front();
    depth_first ? todo.pop_back() : todo.pop_front();
    for (int next = 0; next < 4; ++next) {
      const int nr = r + kDown[next], nc = c + kRight[next];
      const int cost = turns + (way >= 0 && way != next);
      if (cost > 2 || !inside(nr, nc)) continue;
      if (nr == to_row && nc == to_column) return true;
      if (board[nr][nc] || seen[nr * (columns + 2) + nc]) continue;
      seen[nr * (columns + 2) + nc] = true;
      todo.push_back({nr, nc, next, cost});
    }
  }
  return false;
}

// Counts a turn for each way that it tries, and never takes one back.
bool miscounting_search(int r, int c, int way, int turns) {
  if (r == to_row && c == to_column) return turns <= 2;
  for (int next = 0; next < 4 && turns <= 2; ++next) {
    const int nr = r + kDown[next], nc = c + kRight[next];
    if (!inside(nr, nc) || (way >= 0 && next == (way + 2) % 4)) continue;
    if (board[nr][nc] && (nr != to_row || nc != to_column)) continue;
    turns += way >= 0 && way != next;
    if (miscounting_search(nr, nc, next, turns)) return true;
  }
  return false;
}

bool links(int r, int c) {
  const int a = board[r][c], b = board[to_row][to_column];
  if (r == to_row && c == to_column) return fault == "same-cell" && a;
  if (fault == "unequal" ? !a || !b : a != b) return false;
  if (!a && fault != "empty-ends") return false;
  if (fault == "marks-bfs" || fault == "marks-dfs")
    return marking_search(r, c, fault == "marks-dfs");
  if (fault == "keeps-counting") return miscounting_search(r, c, -1, 0);
  const int turns = 2 + (fault == "three-turns") - (fault == "one-turn");
  for (int way = 0; way < (fault == "never-starts-left" ? 3 : 4); ++way)
    if (sees(r, c, way, turns)) return true;
  return false;
}

int main(int arguments, char** argument) {
  fault = arguments > 1 ? argument[1] : "";
  low = fault != "outside";
  bool found = false;
  for (int queries; std::scanf("%d %d", &rows, &columns) == 2 && rows;) {
    for (int r = 0; r <= rows + 1; ++r) std::memset(board[r], 0, sizeof(int) * (columns + 2));
    for (int r = 1; r <= rows; ++r)
      for (int c = 1; c <= columns; ++c) {
        if (std::scanf("%d", &board[r][c]) != 1) return 1;
        if (fault == "short") board[r][c] = short(board[r][c]);
      }
    if (std::scanf("%d", &queries) != 1) return 1;
    for (int r, c; queries--;) {
      if (std::scanf("%d %d %d %d", &r, &c, &to_row, &to_column) != 4) return 1;
      found = links(r, c) || (found && fault == "stale-flag");
      if (found && fault == "removes") board[r][c] = board[to_row][to_column] = 0;
      std::puts(found ? "YES" : "NO");
    }
  }
}
