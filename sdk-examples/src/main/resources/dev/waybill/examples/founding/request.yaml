apiVersion: example.syntasso.io/v1alpha1
kind: S3
metadata:
  name: assets
  namespace: default
spec:
  team: mobile
