# For runs in Jobs. Apply after rbac.yaml in each tenant's namespace: kubectl apply -n TENANT -f jobs-rbac.yaml
#
# A module can get the token of any account in its own namespace. So run the controller in another, and add that
# namespace to the subject of the RoleBinding waybill-terraform-jobs, and of the one in rbac.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waybill-terraform-jobs
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, delete]
  # These tell why a pod has not started, or how it ended.
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: waybill-terraform-jobs
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: waybill-terraform-jobs}
subjects:
  - {kind: ServiceAccount, name: waybill-terraform}
---
# The account of a Job whose object names no other.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: tf-runner
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: waybill-job
rules:
  # Every Job leaves its report and its held plan in new Secrets.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  # The other two rules are only for Terraform's kubernetes backend, which is tf-controller's default.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: waybill-job
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: waybill-job}
subjects:
  - {kind: ServiceAccount, name: tf-runner}
