export function render(container) {
  container.textContent = "🐑";
}
