# Apply once in each tenant's namespace: kubectl apply -n TENANT -f rbac.yaml
#
# Terraform runs in the controller's pod, so every module that the tenant names has these rights too. That is why they
# end at the namespace.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: waybill-terraform
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waybill-terraform
rules:
  # update is for the finalizer and the annotation waybill.dev/state.
  - apiGroups: [infra.contrib.fluxcd.io, tf.isaaguilar.com, tf.galleybytes.com]
    resources: [terraforms]
    verbs: [get, list, watch, update]
  - apiGroups: [infra.contrib.fluxcd.io, tf.isaaguilar.com, tf.galleybytes.com]
    resources: [terraforms/status]
    verbs: [update]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [gitrepositories, buckets, ocirepositories]
    verbs: [get, list, watch]
  # Variables and credentials are read. Outputs, approvals and the default backend's states are written.
  - apiGroups: [""]
    resources: [secrets, configmaps]
    verbs: [get, list, watch, create, update, delete]
  # Leader election, and the default backend's locks.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: waybill-terraform
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: waybill-terraform}
subjects:
  - {kind: ServiceAccount, name: waybill-terraform}
