import { relative } from 'node:path';
import { installPath } from '@mannerly/platform';
import { API } from 'typescript/sync';

/** The product's source as the compiler sees it. */
export function openProgram() {
  const api = new API({ cwd: installPath() });
  const config = installPath('tsconfig.json');
  const { program, checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);

  const pathOf = (node) => relative(installPath(), node.getSourceFile().fileName);
  const files = program
    .getRootFileNames()
    .filter((name) => /\/(apps|packages)\/(?!testing\/|simweb\/)[^/]+\/src\/(?!generated\/)/.test(name))
    .map((name) => program.getSourceFile(name));

  return {
    checker,
    pathOf,
    placeOf: (node) =>
      `${pathOf(node)}:${node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1}`,
    nodes: (matches) => files.flatMap((file) => nodesUnder(file, matches)),
    close: () => api.close(),
  };
}

/** `enters` says which nodes to look inside. */
export function nodesUnder(root, matches, enters = () => true) {
  const found = [];

  (function walk(parent) {
    parent.forEachChild((node) => {
      if (matches(node)) found.push(node);
      if (enters(node)) walk(node);
    });
  })(root);

  return found;
}
