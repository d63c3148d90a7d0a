# The rights of the app.terraform.io controllers in one namespace, which is the one that this file is applied to.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: waybill-hcp
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waybill-hcp
rules:
  # Updates are for the finalizer and the annotations.
  - apiGroups: [app.terraform.io]
    resources: [workspaces, projects, modules, agentpools, agenttokens, runscollectors]
    verbs: [get, list, watch, update]
  - apiGroups: [app.terraform.io]
    resources:
      [workspaces/status, projects/status, modules/status, agentpools/status, agenttokens/status, runscollectors/status]
    verbs: [update]
  # Tokens and variables are read, and outputs and agent tokens are written.
  - apiGroups: [""]
    resources: [secrets, configmaps]
    verbs: [get, list, watch, create, update]
  # For the Secret that an AgentToken no longer names.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [delete]
  # For AgentPool alone.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, create, update, delete]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  # Leader election. Kubernetes cannot limit creation by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [waybill-hcp]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: waybill-hcp
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: waybill-hcp}
subjects:
  - kind: ServiceAccount
    name: waybill-hcp
