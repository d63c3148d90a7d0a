---
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: mobile, labels: {workspace: mobile}}
spec: {path: mobile-workspace, filepath: {mode: none}, initWorkloads: {enabled: false}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: backend, labels: {workspace: backend}}
spec: {path: backend-workspace, filepath: {mode: none}, initWorkloads: {enabled: false}}
---
apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: frontend, labels: {workspace: frontend}}
spec: {path: frontend-workspace, filepath: {mode: none}, initWorkloads: {enabled: false}}
