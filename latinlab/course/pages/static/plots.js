// Draw each plot beside its picture, which stays for printing and for readers without JavaScript.
addEventListener("DOMContentLoaded", () => {
  for (const plot of document.querySelectorAll(".plot")) {
    const figure = JSON.parse(plot.querySelector("script").textContent);
    const live = plot.appendChild(Object.assign(document.createElement("div"), { className: "live" }));
    const { width, ...layout } = figure.layout; // the column may be narrower than a notebook
    live.style.height = `${layout.height ?? 450}px`;
    Plotly.newPlot(live, { ...figure, layout, config: { ...figure.config, displaylogo: false, responsive: true } });
  }
});
