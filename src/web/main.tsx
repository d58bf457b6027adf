import '@fontsource-variable/inter';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { watchOtherTabs } from './api/session-check';
import { App } from './app';
import { BASE_PATH } from './shell/base-path';
import { guardComposition } from './ui/composition';
import { guardDoubleClicks } from './ui/double-clicks';
import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './styles/overlays.css';

guardComposition();
guardDoubleClicks();
watchOtherTabs();

const root = document.getElementById('root');
if (root)
  createRoot(root).render(
    <StrictMode>
      <Router base={BASE_PATH}>
        <App />
      </Router>
    </StrictMode>,
  );
