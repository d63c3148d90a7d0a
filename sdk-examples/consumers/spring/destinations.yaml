apiVersion: platform.kratix.io/v1alpha1
kind: Destination
metadata: {name: mobile, labels: {workspace: mobile}}
spec: {path: mobile, filepath: {mode: none}, stateStoreRef: {name: default, kind: GitStateStore}}
