// Whether two tiles link with at most two turns. With the argument "inside" it forgets the ring.
const ring = process.argv[2] === "inside" ? 0 : 1;
for (const line of require("fs").readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const { board, a, b } = JSON.parse(line);
  const near = (r, c) => r >= -ring && c >= -ring && r < board.length + ring && c < board[0].length + ring;
  const ways = [[0, 1], [1, 0], [0, -1], [-1, 0]];
  const sees = (r, c, [dr, dc], turns) => {
    for (r += dr, c += dc; near(r, c); r += dr, c += dc) {
      if (r === b[0] && c === b[1]) return true;
      if (board[r]?.[c]) return false;
      if (turns && (sees(r, c, [dc, dr], turns - 1) || sees(r, c, [-dc, -dr], turns - 1))) return true;
    }
    return false;
  };
  const kind = board[a[0]][a[1]];
  const pair = kind > 0 && kind === board[b[0]][b[1]] && String(a) !== String(b);
  console.log(pair && ways.some((way) => sees(a[0], a[1], way, 2)));
}
