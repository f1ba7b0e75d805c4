/** The build settings that the packages share. `entry` maps output names to source files. */
export function library(entry) {
  return {
    entry,
    format: 'esm',
    target: 'es2022',
    platform: 'neutral',
    clean: true,
    // It inlines constants, which a user's bundler cannot once they are `var`s.
    minifySyntax: true,
    dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
  };
}
