// Prints the milliseconds from importing the package to having a PNG.

const start = performance.now();
const { text } = await import("glyphshade");
(
  await text("Hello, world", { canvas: "og", background: "#336699", fill: "white", drop_shadow: true })
).toBytes();
console.log(performance.now() - start);
