delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID;
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {
    get() {
      throw new Error("Forbidden");
    },
  });
}
