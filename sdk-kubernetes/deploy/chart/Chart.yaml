apiVersion: v2
name: waybill
description: Runs the Terraform objects of tf-controller and Terraform-Operator, each run in a Job of its own.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
