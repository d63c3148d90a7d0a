{{- define "waybill.selector" -}}
app.kubernetes.io/name: waybill
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The metadata of an object. Takes the root, the object's name and its namespace. */}}
{{- define "waybill.metadata" -}}
{{- $root := index . 0 -}}
name: {{ index . 1 | quote }}
namespace: {{ index . 2 | quote }}
labels:
  {{- include "waybill.selector" $root | nindent 2 }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{/* For what is made outside the release's namespace, where two releases may have one name. */}}
{{- define "waybill.qualified" -}}
{{ .Release.Namespace }}.{{ .Release.Name }}
{{- end }}

{{/* The namespaces to watch, as a JSON list. */}}
{{- define "waybill.namespaces" -}}
{{- if not .Values.jobs.enabled }}
  {{- if or (without .Values.namespaces .Release.Namespace) .Values.crossNamespace.allow }}
    {{- fail "Without Jobs a module has the controller's rights, so they end at the release's namespace. Remove namespaces and crossNamespace, and install a release for each tenant." }}
  {{- end }}
  {{- list .Release.Namespace | toJson }}
{{- else if not .Values.namespaces }}
  {{- fail "Name the namespaces whose objects are run, as in --set 'namespaces={payments,search}'." }}
{{- else if has .Release.Namespace .Values.namespaces }}
  {{- fail "A module in the controller's namespace could get the controller's token. Install the release in a namespace of its own." }}
{{- else }}
  {{- toJson .Values.namespaces }}
{{- end }}
{{- end }}

{{/* Binds the Role of a name to the controller. Takes the root, the name and the Role's namespace. */}}
{{- define "waybill.controllerBinding" -}}
{{- $root := index . 0 -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "waybill.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ index . 1 | quote }}}
subjects:
  - {kind: ServiceAccount, name: {{ $root.Release.Name | quote }}, namespace: {{ $root.Release.Namespace | quote }}}
{{- end }}

{{/* The pod template under every Job's, with the pull Secrets unless it names its own. Empty if there is none. */}}
{{- define "waybill.jobTemplate" -}}
{{- $template := deepCopy .Values.jobs.template }}
{{- with .Values.imagePullSecrets }}
  {{- $secrets := list }}
  {{- range . }}{{ $secrets = append $secrets (dict "name" .) }}{{ end }}
  {{- $template = merge $template (dict "spec" (dict "imagePullSecrets" $secrets)) }}
{{- end }}
{{- if and .Values.jobs.enabled $template }}{{ toYaml $template }}{{ end }}
{{- end }}
