// All that the example needs of Node. @types/node would also retype the pages' setTimeout.
declare module "node:process" {
  export const argv: string[];
}
