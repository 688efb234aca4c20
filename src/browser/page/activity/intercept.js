/**
 * Routes calls of a built-in method through `around`. A proxy keeps its name, length and look.
 * @param {any} owner
 * @param {string} name
 * @param {(proceed: () => any, args: any[], self: any) => any} around May change `args`.
 */
export function intercept(owner, name, around) {
  const { apply } = Reflect;
  if (typeof owner?.[name] !== "function") return;
  owner[name] = new Proxy(owner[name], {
    apply: (method, self, args) => around(() => apply(method, self, args), args, self),
  });
}
