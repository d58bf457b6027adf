import path from 'node:path';
import express, { Router } from 'express';
import type { Services } from '../../domain/kernel/services';
import { PACKAGE_ROOT } from '../../platform/package';

/** The built pages. */
export const pages = (_services: Services) =>
  Router().use(express.static(path.join(PACKAGE_ROOT, 'dist/web')));
