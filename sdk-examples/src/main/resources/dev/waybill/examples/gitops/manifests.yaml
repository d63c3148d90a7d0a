apiVersion: infra.contrib.fluxcd.io/v1alpha2
kind: Terraform
metadata:
  name: network
spec:
  interval: 1m
  approvePlan: auto
  path: ./network
  sourceRef:
    kind: GitRepository
    name: infrastructure
  vars:
    - name: cidr
      value: 10.0.0.0/16
  writeOutputsToSecret:
    name: network-output
---
apiVersion: infra.contrib.fluxcd.io/v1alpha2
kind: Terraform
metadata:
  name: app
spec:
  interval: 1m
  approvePlan: auto
  path: ./app
  sourceRef:
    kind: GitRepository
    name: infrastructure
  dependsOn:
    - name: network
  varsFrom:
    - kind: Secret
      name: network-output
