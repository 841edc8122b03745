import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'out', '.venv']),
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['src/ui/**'],
    extends: [reactHooks.configs.flat.recommended],
    // It warns only of what React's compiler would skip, and the build does not use that.
    rules: { 'react-hooks/incompatible-library': 'off' },
  },
  {
    files: ['src/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: 'tsconfig.json' } },
  },
);
