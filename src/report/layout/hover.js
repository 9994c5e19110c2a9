// Lights a member's cells and its row together, and scrolls the other pane to it.
document.addEventListener("mouseover", (event) => {
  const hovered = event.target.closest("[data-members]");
  document.querySelectorAll(".lit").forEach((element) => element.classList.remove("lit"));
  if (!hovered) return;
  const panes = hovered.closest(".panes");
  const members = hovered.dataset.members.split(" ").filter(Boolean);
  const lit = members.flatMap((member) => [...panes.querySelectorAll(`[data-members~="${member}"]`)]);
  lit.forEach((element) => element.classList.add("lit"));
  const partner = lit.find((element) => element.tagName !== hovered.tagName);
  document.getElementById("hovered").textContent = hovered.title || partner?.title || hovered.innerText;
  if (!partner) return;
  const pane = partner.closest(".map, .rows");
  const [inner, outer] = [partner, pane].map((element) => element.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - outer.height / 2;
});
