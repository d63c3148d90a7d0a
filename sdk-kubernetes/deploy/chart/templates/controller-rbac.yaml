{{- $name := include "waybill.qualified" . }}
{{- $groups := list }}
{{- if has "tf-controller" .Values.families }}{{ $groups = append $groups "infra.contrib.fluxcd.io" }}{{ end }}
{{- if has "terraform-operator" .Values.families }}{{ $groups = concat $groups (list "tf.isaaguilar.com" "tf.galleybytes.com") }}{{ end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "waybill.metadata" (list . .Release.Name .Release.Namespace) | nindent 2 }}
  {{- with .Values.controller.accountAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "waybill.metadata" (list . (print .Release.Name "-election") .Release.Namespace) | nindent 2 }}
rules:
  # Kubernetes cannot limit creation by name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ .Release.Name | quote }}]
    verbs: [get, update, patch]
---
{{ include "waybill.controllerBinding" (list . (print .Release.Name "-election") .Release.Namespace) }}
{{- range include "waybill.namespaces" . | fromJsonArray }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "waybill.metadata" (list $ $name .) | nindent 2 }}
rules:
  # update is for the finalizer and the annotation waybill.dev/state.
  - apiGroups: {{ toJson $groups }}
    resources: [terraforms]
    verbs: [get, list, watch, update]
  - apiGroups: {{ toJson $groups }}
    resources: [terraforms/status]
    verbs: [update]
  {{- if has "tf-controller" $.Values.families }}
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [gitrepositories, buckets, ocirepositories]
    verbs: [get, list, watch]
  {{- end }}
  # Variables and credentials are read. Outputs, plans and approvals are written.
  - apiGroups: [""]
    resources: [secrets, configmaps]
    verbs: [get, list, watch, create, update, delete]
  {{- if $.Values.jobs.enabled }}
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list, watch, create, delete]
  # A Job's pod and events say why it does not start.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, list]
  {{- else }}
  # The default backend's locks.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  {{- end }}
---
{{ include "waybill.controllerBinding" (list $ $name .) }}
{{- end }}
{{- if and .Values.crossNamespace.sourceNamespaces (not .Values.crossNamespace.allow) }}
  {{- fail "crossNamespace.sourceNamespaces has no effect without crossNamespace.allow=true." }}
{{- end }}
{{- if and .Values.crossNamespace.allow (has "tf-controller" .Values.families) }}
---
# So that an object is not destroyed before its dependants in other namespaces. Only this kind has dependsOn.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
rules:
  - apiGroups: [infra.contrib.fluxcd.io]
    resources: [terraforms]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name | quote }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name | quote }}}
subjects:
  - {kind: ServiceAccount, name: {{ .Release.Name | quote }}, namespace: {{ .Release.Namespace | quote }}}
{{- range .Values.crossNamespace.sourceNamespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "waybill.metadata" (list $ (print $name "-sources") .) | nindent 2 }}
rules:
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [gitrepositories, buckets, ocirepositories]
    verbs: [get]
---
{{ include "waybill.controllerBinding" (list $ (print $name "-sources") .) }}
{{- end }}
{{- end }}
