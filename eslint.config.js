import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A package may import only those before it. */
const layers = ['kernels', 'qp', 'smo', 'model', 'cli'];

const importDirection = layers.map((name, depth) => ({
  files: [`packages/${name}/src/**/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^@svm/(${layers.slice(depth).join('|')})(/|$)`,
            message: `Imports run one way: ${layers.join(' ← ')}.`,
          },
          { regex: '^\\.\\./.*/(src|dist)/', message: 'Import another package by its name.' },
          ...(name === 'cli' ? [] : [{ regex: '^node:', message: 'Only the CLI may need Node.' }]),
        ],
      },
    ],
    'no-console': 'error',
  },
}));

export default defineConfig(
  globalIgnores(['**/dist', '**/.turbo', '**/*.generated.ts']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{packages,apps}/*/src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ['tsconfig.json', 'apps/*/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['**/*.{js,mjs}'], rules: { 'no-undef': 'off' } },
  importDirection,
);
