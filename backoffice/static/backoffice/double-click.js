// A second click would throw the first answer away, with any secret that it shows, or would fall on
// the next page's Confirm.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, input")?.type === "submit") {
    event.preventDefault();
  }
});
