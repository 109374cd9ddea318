export * from './config-paths.ts';
export * from './java-env.ts';
export * from './naming-paths.ts';
export * from './versions.ts';
