{{- if .Values.jobs.enabled }}
{{- $name := print (include "waybill.qualified" .) "-jobs" }}
{{- range $namespace, $unused := .Values.jobs.otherAccounts }}
  {{- if not (has $namespace $.Values.namespaces) }}
    {{- fail (printf "jobs.otherAccounts names %s, which is not among namespaces." $namespace) }}
  {{- end }}
{{- end }}
{{- range $namespace := .Values.namespaces }}
{{- if $.Values.jobs.account.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "waybill.metadata" (list $ "tf-runner" $namespace) | nindent 2 }}
  {{- with $.Values.jobs.account.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "waybill.metadata" (list $ $name $namespace) | nindent 2 }}
rules:
  # A Job's report and its held plan. Its inputs are mounted.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  {{- if $.Values.jobs.stateInSecrets }}
  # Terraform's kubernetes backend, and its locks.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, update]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "waybill.metadata" (list $ $name $namespace) | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name | quote }}}
subjects:
  {{- range concat (list "tf-runner") (get $.Values.jobs.otherAccounts $namespace | default list) | uniq }}
  - {kind: ServiceAccount, name: {{ quote . }}, namespace: {{ quote $namespace }}}
  {{- end }}
{{- end }}
{{- end }}
