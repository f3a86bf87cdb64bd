// hdu1175, by trying each middle row and column. It tries only the first ROWS rows.
#include <stdio.h>

#ifndef ROWS
#define ROWS 1000
#endif

int g[1002][1002], n, m;
int in_row[1002][1002], in_col[1002][1002];

int between(int* sums, int a, int b) {
  return a < b ? sums[b] - sums[a - 1] : sums[a] - sums[b - 1];
}

int links(int r1, int c1, int r2, int c2) {
  if (!g[r1][c1] || g[r1][c1] != g[r2][c2]) return 0;
  for (int r = 1; r <= n && r <= ROWS && c1 != c2; r++)
    if (between(in_col[c1], r1, r) + between(in_col[c2], r2, r) == 2 &&
        between(in_row[r], c1, c2) == (r == r1) + (r == r2))
      return 1;
  for (int c = 1; c <= m && r1 != r2; c++)
    if (between(in_row[r1], c1, c) + between(in_row[r2], c2, c) == 2 &&
        between(in_col[c], r1, r2) == (c == c1) + (c == c2))
      return 1;
  return 0;
}

int main(void) {
  for (int q, a, b, c, d; scanf("%d%d", &n, &m) == 2 && n;) {
    for (int r = 1; r <= n; r++)
      for (int c = 1; c <= m; c++) {
        scanf("%d", &g[r][c]);
        in_row[r][c] = in_row[r][c - 1] + !!g[r][c];
        in_col[c][r] = in_col[c][r - 1] + !!g[r][c];
      }
    for (scanf("%d", &q); q--;) {
      scanf("%d%d%d%d", &a, &b, &c, &d);
      puts(links(a, b, c, d) ? "YES" : "NO");
    }
  }
}
