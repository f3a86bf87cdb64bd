// arithmatex leaves each formula between \( and \), or between \[ and \].
for (const element of document.querySelectorAll(".arithmatex")) {
  const tex = element.textContent.trim();
  katex.render(tex.slice(2, -2), element, { displayMode: tex[1] === "[", throwOnError: false });
}
